/** Programs that put other engines behind Mullion's statement protocol. */
@NullMarked
package dev.mullion.benchmarks.peer;

import org.jspecify.annotations.NullMarked;

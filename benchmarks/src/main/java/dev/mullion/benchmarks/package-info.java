/** Times engines from outside their processes, on the same files, and checks that their answers agree. */
@NullMarked
package dev.mullion.benchmarks;

import org.jspecify.annotations.NullMarked;

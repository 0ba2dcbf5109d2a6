/** What a function remembers for each key. */
@NullMarked
package dev.mullion.stream.state;

import org.jspecify.annotations.NullMarked;

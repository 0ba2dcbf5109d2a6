/** The form in which batches travel between tasks. */
@NullMarked
package dev.mullion.flink.wire;

import org.jspecify.annotations.NullMarked;

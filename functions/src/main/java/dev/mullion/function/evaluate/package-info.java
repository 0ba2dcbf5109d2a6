/** Computes expressions over batches. */
@NullMarked
package dev.mullion.function.evaluate;

import org.jspecify.annotations.NullMarked;

/** What the engine calls on whole vectors: kernels, accumulators and window functions. */
@NullMarked
package dev.mullion.function.kernel;

import org.jspecify.annotations.NullMarked;

/** Batches to Arrow's IPC streams and back, copied straight between vectors and buffers. */
@NullMarked
package dev.mullion.python.arrow;

import org.jspecify.annotations.NullMarked;

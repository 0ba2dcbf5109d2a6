/** The memory budget, and batches that go to disk when it is used up. */
@NullMarked
package dev.mullion.columns.memory;

import org.jspecify.annotations.NullMarked;

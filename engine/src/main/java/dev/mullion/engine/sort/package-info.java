/** ORDER BY. */
@NullMarked
package dev.mullion.engine.sort;

import org.jspecify.annotations.NullMarked;

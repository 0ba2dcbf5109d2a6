/** What readers of stored data have in common. */
@NullMarked
package dev.mullion.columns.scan;

import org.jspecify.annotations.NullMarked;

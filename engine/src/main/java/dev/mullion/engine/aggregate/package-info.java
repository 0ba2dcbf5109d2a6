/** GROUP BY. */
@NullMarked
package dev.mullion.engine.aggregate;

import org.jspecify.annotations.NullMarked;

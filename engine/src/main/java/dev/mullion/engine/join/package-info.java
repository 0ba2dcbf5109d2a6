/** The hash join. */
@NullMarked
package dev.mullion.engine.join;

import org.jspecify.annotations.NullMarked;

/** OVER on one partition that does not fit in memory, which is sorted into a store and read a block at a time. */
@NullMarked
package dev.mullion.engine.window.block;

import org.jspecify.annotations.NullMarked;

/** How a step of a batch job does its work when its rows do not fit in memory. */
@NullMarked
package dev.mullion.engine.spill;

import org.jspecify.annotations.NullMarked;

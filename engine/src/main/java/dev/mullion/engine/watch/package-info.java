/** Lets a progress bar, EXPLAIN ANALYZE and the status page follow running jobs. */
@NullMarked
package dev.mullion.engine.watch;

import org.jspecify.annotations.NullMarked;

/** A job's checkpoints on disk: their folder and their format. See docs/checkpoints.md. */
@NullMarked
package dev.mullion.engine.checkpoint;

import org.jspecify.annotations.NullMarked;

/** Runs jobs on a Flink cluster, with Mullion's own operators inside Flink's tasks. */
@NullMarked
package dev.mullion.flink;

import org.jspecify.annotations.NullMarked;

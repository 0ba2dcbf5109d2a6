/** Runs a bounded job in Flink's batch mode, as stages that are cut at its exchanges. */
@NullMarked
package dev.mullion.flink.batch;

import org.jspecify.annotations.NullMarked;

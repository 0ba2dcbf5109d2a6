/** Runs a stream on Flink: its graph is cut into stages, and each stage is one of Flink's operators. */
@NullMarked
package dev.mullion.flink.stream;

import org.jspecify.annotations.NullMarked;

/** DataStream jobs: their events, logic and sizes, which Mullion and Flink share, and Mullion's own runs. */
@NullMarked
package dev.mullion.benchmarks.lambda;

import org.jspecify.annotations.NullMarked;

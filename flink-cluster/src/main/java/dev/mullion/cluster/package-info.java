/** A real Flink cluster on loopback, for tests, benchmarks and trials. */
@NullMarked
package dev.mullion.cluster;

import org.jspecify.annotations.NullMarked;

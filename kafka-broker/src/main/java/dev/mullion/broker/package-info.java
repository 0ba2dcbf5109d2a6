/** A real Kafka broker on loopback, for tests, benchmarks and examples. */
@NullMarked
package dev.mullion.broker;

import org.jspecify.annotations.NullMarked;

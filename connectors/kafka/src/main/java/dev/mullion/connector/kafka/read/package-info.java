/** The one consumer loop, and the streams, pieces and triggers that are made of it. */
@NullMarked
package dev.mullion.connector.kafka.read;

import org.jspecify.annotations.NullMarked;

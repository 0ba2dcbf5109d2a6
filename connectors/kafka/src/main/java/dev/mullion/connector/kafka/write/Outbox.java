package dev.mullion.connector.kafka.write;

import dev.mullion.columns.vector.Batch;
import dev.mullion.connector.kafka.client.Messages;

/** Takes a sink's {@link Messages} to Kafka with some guarantee. Its failures may be Kafka's exceptions. */
interface Outbox extends AutoCloseable {
    void send(Batch messages);

    /** Returns when Kafka has all the messages, though perhaps not for all to see. */
    void flush();

    /** No more messages will come. */
    default void end() {
        flush();
    }

    /** When {@link #onTime} is next wanted. */
    long nextTimer();

    void onTime();

    @Override
    void close();
}

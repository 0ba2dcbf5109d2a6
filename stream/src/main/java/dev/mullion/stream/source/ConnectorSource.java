package dev.mullion.stream.source;

import dev.mullion.engine.source.StreamSource;

/** The source that a connector offers to programs, such as Kafka's. */
@SuppressWarnings("UnusedTypeParameter") // It tells the compiler what the stream holds.
public interface ConnectorSource<T> {
    /** What it reads. A checkpoint is refused if this has changed. */
    String description();

    /** Its batches are elements with their timestamps, and each of its splits gets a watermark of its own. */
    StreamSource stream();
}

package dev.mullion.stream.source;

import dev.mullion.engine.sink.WritableTable;

/** The sink that a connector offers to programs, such as Kafka's. Its first stage gets elements with their timestamps. */
@SuppressWarnings("UnusedTypeParameter") // It tells the compiler what the sink takes.
public interface ConnectorSink<T> extends WritableTable {
    @Override
    default Accepts accepts() {
        return Accepts.APPENDS;
    }
}

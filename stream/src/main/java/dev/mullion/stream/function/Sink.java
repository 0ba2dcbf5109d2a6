package dev.mullion.stream.function;

import java.io.IOException;

/** A program's own sink, in the form of Flink 2. */
@FunctionalInterface
public interface Sink<T> extends Function {
    SinkWriter<T> createWriter(WriterInitContext context) throws IOException;
}

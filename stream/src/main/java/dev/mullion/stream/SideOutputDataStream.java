package dev.mullion.stream;

import dev.mullion.stream.runtime.graph.Flow;

/** The elements that an operator emits under one tag. */
public final class SideOutputDataStream<T> extends DataStream<T> {
    SideOutputDataStream(StreamExecutionEnvironment environment, Flow flow) {
        super(environment, flow);
    }
}

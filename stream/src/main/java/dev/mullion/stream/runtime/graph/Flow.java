package dev.mullion.stream.runtime.graph;

import java.util.List;

/** Where a stream's elements come from. */
public sealed interface Flow permits Step, Flow.Union, Flow.Side {
    /** The elements of several streams, as they come. */
    record Union(List<Flow> flows) implements Flow {}

    /** One of a step's side outputs, by the runner's number for it. */
    record Side(Step of, int tag) implements Flow {}
}

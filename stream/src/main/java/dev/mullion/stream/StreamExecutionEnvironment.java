package dev.mullion.stream;

import dev.mullion.stream.runtime.StepFactory;
import dev.mullion.stream.runtime.graph.Flow;
import dev.mullion.stream.runtime.graph.Spreading;
import dev.mullion.stream.runtime.graph.Step;
import java.util.ArrayList;
import java.util.List;

/** Where a program declares its streams, and runs them. */
public final class StreamExecutionEnvironment {
    private final List<Step> steps = new ArrayList<>();

    private StreamExecutionEnvironment() {}

    public static StreamExecutionEnvironment getExecutionEnvironment() {
        return new StreamExecutionEnvironment();
    }

    /** Declares an operator that reads {@code inputs}, numbered in their order. */
    <R> SingleOutputStreamOperator<R> addOperator(String name, List<Flow> inputs, Spreading spreading, StepFactory factory) {
        steps.add(Step.operator(name, inputs, spreading, factory));
        return new SingleOutputStreamOperator<>(this, steps.getLast());
    }
}

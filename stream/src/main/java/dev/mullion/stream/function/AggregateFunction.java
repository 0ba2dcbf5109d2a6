package dev.mullion.stream.function;

/** Gathers elements in an accumulator, and reads a result from it. */
public interface AggregateFunction<IN, ACC, OUT> extends Function {
    ACC createAccumulator();

    ACC add(IN value, ACC accumulator);

    OUT getResult(ACC accumulator);

    /** Joins the accumulators of two windows that merge. It may change and return either. */
    ACC merge(ACC first, ACC second);
}

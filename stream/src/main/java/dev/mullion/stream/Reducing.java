package dev.mullion.stream;

import dev.mullion.stream.function.ReduceFunction;
import dev.mullion.stream.runtime.FieldAggregates;
import dev.mullion.stream.runtime.object.FieldAccess;

/** The aggregates of one field, over the elements of a window, or over those of a key so far. */
public sealed interface Reducing<T> permits KeyedStream, WindowedStream, AllWindowedStream {
    SingleOutputStreamOperator<T> reduce(ReduceFunction<T> function);

    /** The first element, with the sum in that field. */
    default SingleOutputStreamOperator<T> sum(int position) {
        return byField(FieldAggregates.sum(FieldAccess.at(position)));
    }

    default SingleOutputStreamOperator<T> sum(String field) {
        return byField(FieldAggregates.sum(FieldAccess.named(field)));
    }

    /** The first element, with the least value in that field. */
    default SingleOutputStreamOperator<T> min(int position) {
        return byField(FieldAggregates.min(FieldAccess.at(position)));
    }

    default SingleOutputStreamOperator<T> min(String field) {
        return byField(FieldAggregates.min(FieldAccess.named(field)));
    }

    /** The first element, with the greatest value in that field. */
    default SingleOutputStreamOperator<T> max(int position) {
        return byField(FieldAggregates.max(FieldAccess.at(position)));
    }

    default SingleOutputStreamOperator<T> max(String field) {
        return byField(FieldAggregates.max(FieldAccess.named(field)));
    }

    /** The first element that has the least value in that field. */
    default SingleOutputStreamOperator<T> minBy(int position) {
        return minBy(position, true);
    }

    default SingleOutputStreamOperator<T> minBy(int position, boolean firstOnTie) {
        return byField(FieldAggregates.minBy(FieldAccess.at(position), firstOnTie));
    }

    default SingleOutputStreamOperator<T> minBy(String field) {
        return minBy(field, true);
    }

    default SingleOutputStreamOperator<T> minBy(String field, boolean firstOnTie) {
        return byField(FieldAggregates.minBy(FieldAccess.named(field), firstOnTie));
    }

    /** The first element that has the greatest value in that field. */
    default SingleOutputStreamOperator<T> maxBy(int position) {
        return maxBy(position, true);
    }

    default SingleOutputStreamOperator<T> maxBy(int position, boolean firstOnTie) {
        return byField(FieldAggregates.maxBy(FieldAccess.at(position), firstOnTie));
    }

    default SingleOutputStreamOperator<T> maxBy(String field) {
        return maxBy(field, true);
    }

    default SingleOutputStreamOperator<T> maxBy(String field, boolean firstOnTie) {
        return byField(FieldAggregates.maxBy(FieldAccess.named(field), firstOnTie));
    }

    private SingleOutputStreamOperator<T> byField(ReduceFunction<T> function) {
        // A rolling aggregate has a name of its own, which errors and checkpoints use.
        return this instanceof KeyedStream<?, ?> ? reduce(function).name("Keyed Aggregation") : reduce(function);
    }
}

package dev.mullion.stream.runtime.operator;

import static dev.mullion.stream.runtime.Elements.cast;

import dev.mullion.stream.function.CoFlatMapFunction;
import dev.mullion.stream.function.CoMapFunction;
import dev.mullion.stream.function.CoProcessFunction;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.FilterFunction;
import dev.mullion.stream.function.FlatMapFunction;
import dev.mullion.stream.function.Function;
import dev.mullion.stream.function.KeyedCoProcessFunction;
import dev.mullion.stream.function.KeyedProcessFunction;
import dev.mullion.stream.function.MapFunction;
import dev.mullion.stream.function.ProcessContext;
import dev.mullion.stream.function.ProcessFunction;
import dev.mullion.stream.runtime.StepFactory;
import dev.mullion.stream.runtime.operator.ProcessOperator.Calls;
import java.io.Serializable;

/** Fits each kind of function to the {@link ProcessOperator}. */
public final class ProcessSteps {
    private ProcessSteps() {}

    private interface Fitting<F, OUT> extends Serializable {
        Calls bind(F own, ProcessContext.Call call, Collector<OUT> out);
    }

    public static <T, R> StepFactory map(MapFunction<T, R> function, boolean isKeyed) {
        return ProcessSteps.<MapFunction<T, R>, R>step(
                function, isKeyed, (own, call, out) -> one(element -> out.collect(own.map(cast(element)))));
    }

    public static <T> StepFactory filter(FilterFunction<T> function, boolean isKeyed) {
        return ProcessSteps.<FilterFunction<T>, Object>step(
                function,
                isKeyed,
                (own, call, out) -> one(element -> {
                    if (own.filter(cast(element))) {
                        out.collect(element);
                    }
                }));
    }

    public static <T, R> StepFactory flatMap(FlatMapFunction<T, R> function, boolean isKeyed) {
        return ProcessSteps.<FlatMapFunction<T, R>, R>step(
                function, isKeyed, (own, call, out) -> one(element -> own.flatMap(cast(element), out)));
    }

    public static <T, R> StepFactory process(ProcessFunction<T, R> function, boolean isKeyed) {
        return ProcessSteps.<ProcessFunction<T, R>, R>step(function, isKeyed, (own, call, out) -> {
            ProcessFunction<T, R>.OnTimerContext context = own.new OnTimerContext(call);
            return one(
                    element -> own.processElement(cast(element), context, out),
                    time -> own.onTimer(time, context, out));
        });
    }

    public static <K, T, R> StepFactory process(KeyedProcessFunction<K, T, R> function) {
        return ProcessSteps.<KeyedProcessFunction<K, T, R>, R>step(function, true, (own, call, out) -> {
            KeyedProcessFunction<K, T, R>.OnTimerContext context = own.new OnTimerContext(call);
            return one(
                    element -> own.processElement(cast(element), context, out),
                    time -> own.onTimer(time, context, out));
        });
    }

    public static <A, B, R> StepFactory map(CoMapFunction<A, B, R> function, boolean isKeyed) {
        return ProcessSteps.<CoMapFunction<A, B, R>, R>step(
                function,
                isKeyed,
                (own, call, out) -> new Calls(
                        element -> out.collect(own.map1(cast(element))),
                        element -> out.collect(own.map2(cast(element))),
                        time -> {}));
    }

    public static <A, B, R> StepFactory flatMap(CoFlatMapFunction<A, B, R> function, boolean isKeyed) {
        return ProcessSteps.<CoFlatMapFunction<A, B, R>, R>step(
                function,
                isKeyed,
                (own, call, out) -> new Calls(
                        element -> own.flatMap1(cast(element), out),
                        element -> own.flatMap2(cast(element), out),
                        time -> {}));
    }

    public static <A, B, R> StepFactory process(CoProcessFunction<A, B, R> function, boolean isKeyed) {
        return ProcessSteps.<CoProcessFunction<A, B, R>, R>step(function, isKeyed, (own, call, out) -> {
            CoProcessFunction<A, B, R>.OnTimerContext context = own.new OnTimerContext(call);
            return new Calls(
                    element -> own.processElement1(cast(element), context, out),
                    element -> own.processElement2(cast(element), context, out),
                    time -> own.onTimer(time, context, out));
        });
    }

    public static <K, A, B, R> StepFactory process(KeyedCoProcessFunction<K, A, B, R> function) {
        return ProcessSteps.<KeyedCoProcessFunction<K, A, B, R>, R>step(function, true, (own, call, out) -> {
            KeyedCoProcessFunction<K, A, B, R>.OnTimerContext context = own.new OnTimerContext(call);
            return new Calls(
                    element -> own.processElement1(cast(element), context, out),
                    element -> own.processElement2(cast(element), context, out),
                    time -> own.onTimer(time, context, out));
        });
    }

    private static <F extends Function, OUT> StepFactory step(F function, boolean isKeyed, Fitting<F, OUT> fitting) {
        return context -> new ProcessOperator<OUT>(
                context, isKeyed, (call, out) -> fitting.bind(context.own(function), call, out));
    }

    private static Calls one(ProcessOperator.OnElement onElement) {
        return one(onElement, time -> {});
    }

    private static Calls one(ProcessOperator.OnElement onElement, ProcessOperator.OnTimer onTimer) {
        return new Calls(onElement, onElement, onTimer);
    }
}

package dev.mullion.stream;

import dev.mullion.stream.function.AggregateFunction;
import dev.mullion.stream.function.FoldFunction;
import dev.mullion.stream.function.Function;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.function.ReduceFunction;
import dev.mullion.stream.function.RichFunction;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.graph.Spreading;
import dev.mullion.stream.runtime.window.Accumulations;
import dev.mullion.stream.runtime.window.Contents;
import dev.mullion.stream.runtime.window.Firing;
import dev.mullion.stream.runtime.window.WindowSpec;
import dev.mullion.stream.window.Evictor;
import dev.mullion.stream.window.MergingWindowAssigner;
import dev.mullion.stream.window.PeriodicWindows;
import dev.mullion.stream.window.Trigger;
import dev.mullion.stream.window.Window;
import dev.mullion.stream.window.WindowAssigner;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What keyed and unkeyed windows have in common: their settings, and the operator that these become. */
final class WindowSettings<T, W extends Window> {
    private final KeyedStream<T, ?> input;
    private final Spreading spreading;
    private final WindowAssigner<? super T, W> assigner;
    private Trigger<? super T, ? super W> trigger;
    private @Nullable Evictor<? super T, ? super W> evictor;
    private long lateness;
    private @Nullable OutputTag<T> lateTag;

    WindowSettings(KeyedStream<T, ?> input, Spreading spreading, WindowAssigner<? super T, W> assigner) {
        this.input = input;
        this.spreading = spreading;
        this.assigner = assigner;
        trigger = assigner.getDefaultTrigger();
    }

    void setTrigger(Trigger<? super T, ? super W> trigger) {
        this.trigger = trigger;
    }

    void setEvictor(Evictor<? super T, ? super W> evictor) {
        this.evictor = evictor;
    }

    void setLateness(Duration lateness) {
        if (lateness.isNegative()) {
            throw new IllegalArgumentException("The allowed lateness cannot be negative, but is " + lateness + ".");
        }
        this.lateness = lateness.toMillis();
    }

    void setLateTag(OutputTag<T> tag) {
        lateTag = tag;
    }

    <R> SingleOutputStreamOperator<R> reduce(ReduceFunction<T> function, Firing.Factory firing) {
        refuseRich(function, "reduce");
        return declare("reduced", Accumulations.reducing(function), firing);
    }

    <R> SingleOutputStreamOperator<R> aggregate(AggregateFunction<T, ?, ?> function, Firing.Factory firing) {
        refuseRich(function, "aggregate");
        return declare("aggregated", Accumulations.aggregating(function), firing);
    }

    <A, R> SingleOutputStreamOperator<R> fold(A initial, FoldFunction<T, A> function, Firing.Factory firing) {
        refuseRich(function, "fold");
        if (assigner instanceof MergingWindowAssigner) {
            throw new UnsupportedOperationException("fold cannot be used with " + nameOf(assigner)
                    + ": its windows merge, and two folded values cannot be combined. Use aggregate, which has merge.");
        }
        return declare("folded", Accumulations.folding(initial, function), firing);
    }

    <R> SingleOutputStreamOperator<R> list(Firing.Factory firing) {
        return declare("listed", Accumulations.all(), firing);
    }

    private <R> SingleOutputStreamOperator<R> declare(String kept, Contents.Factory contents, Firing.Factory firing) {
        if (assigner instanceof MergingWindowAssigner && !trigger.canMerge()) {
            throw new UnsupportedOperationException(nameOf(trigger) + " cannot be used with " + nameOf(assigner)
                    + ", whose windows merge. A trigger for those implements canMerge and onMerge.");
        }
        WindowSpec spec = new WindowSpec(
                Elements.cast(assigner),
                Elements.cast(trigger),
                evictor == null ? null : Elements.cast(evictor),
                lateness,
                contents,
                firing);
        SingleOutputStreamOperator<R> result =
                input.environment.addOperator(nameOf(assigner), List.of(input.keyed), spreading, spec);
        result.step.setDetail(layout() + (evictor == null ? kept : "listed with times"));
        if (lateTag != null) {
            result.step.setLateOutput(lateTag);
        }
        return result;
    }

    /** Stored windows that are laid out otherwise would overlap the new ones. */
    private String layout() {
        return assigner instanceof PeriodicWindows periodic
                ? "of %s ms every %s ms from %s, "
                        .formatted(periodic.getSize(), periodic.getSlide(), periodic.getOffset())
                : "";
    }

    private static void refuseRich(Function function, String method) {
        if (function instanceof RichFunction) {
            throw new UnsupportedOperationException("The " + method + " function of a window cannot be a rich function."
                    + " Pass a ProcessWindowFunction as well, and do the rich part there.");
        }
    }

    private static String nameOf(Object part) {
        return part.getClass().isAnonymousClass()
                ? part.getClass().getName()
                : part.getClass().getSimpleName();
    }
}

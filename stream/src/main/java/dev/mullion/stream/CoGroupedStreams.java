package dev.mullion.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.stream.function.KeySelector;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.graph.Spreading;
import dev.mullion.stream.runtime.window.Firing;
import dev.mullion.stream.time.Time;
import dev.mullion.stream.window.CoGroupFunction;
import dev.mullion.stream.window.Evictor;
import dev.mullion.stream.window.Trigger;
import dev.mullion.stream.window.Window;
import dev.mullion.stream.window.WindowAssigner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Brings together what two streams have for the same key and window. */
public final class CoGroupedStreams<A, B> {
    private final DataStream<A> first;
    private final DataStream<B> second;

    CoGroupedStreams(DataStream<A> first, DataStream<B> second) {
        this.first = first;
        this.second = first.sibling(second);
    }

    /** An element of one of the two streams, as the assigner, the trigger and the evictor see it. */
    public record TaggedUnion<A, B>(
            @Nullable A getOne, @Nullable B getTwo) {
        public boolean isOne() {
            return getOne != null;
        }

        public boolean isTwo() {
            return getTwo != null;
        }
    }

    /** Gives the key of the first stream. */
    public <K> Where<A, B, K> where(KeySelector<A, K> key) {
        return new Where<>(this, key);
    }

    /** Waits for the key of the second stream. */
    public static final class Where<A, B, K> {
        private final CoGroupedStreams<A, B> streams;
        private final KeySelector<A, K> firstKey;

        private Where(CoGroupedStreams<A, B> streams, KeySelector<A, K> firstKey) {
            this.streams = streams;
            this.firstKey = firstKey;
        }

        public EqualTo<A, B, K> equalTo(KeySelector<B, K> secondKey) {
            return new EqualTo<>(streams.keyed(firstKey, secondKey));
        }
    }

    private <K> KeyedStream<TaggedUnion<A, B>, K> keyed(KeySelector<A, K> firstKey, KeySelector<B, K> secondKey) {
        DataStream<TaggedUnion<A, B>> ones =
                first.map(one -> new TaggedUnion<A, B>(one, null)).setParallelism(1);
        DataStream<TaggedUnion<A, B>> twos =
                second.map(two -> new TaggedUnion<A, B>(null, two)).setParallelism(1);
        return ones.union(twos)
                .keyBy(either -> either.getOne() != null
                        ? firstKey.getKey(either.getOne())
                        : secondKey.getKey(Objects.requireNonNull(either.getTwo())));
    }

    /** Waits for the window. */
    public static final class EqualTo<A, B, K> {
        private final KeyedStream<TaggedUnion<A, B>, K> keyed;

        private EqualTo(KeyedStream<TaggedUnion<A, B>, K> keyed) {
            this.keyed = keyed;
        }

        public <W extends Window> WithWindow<A, B, K, W> window(WindowAssigner<? super TaggedUnion<A, B>, W> assigner) {
            return new WithWindow<>(new WindowSettings<>(keyed, Spreading.BY_KEY, assigner));
        }
    }

    /** Takes the window's settings, which are those of {@link WindowedStream}, and the function. */
    public static final class WithWindow<A, B, K, W extends Window> {
        final WindowSettings<TaggedUnion<A, B>, W> settings;

        private WithWindow(WindowSettings<TaggedUnion<A, B>, W> settings) {
            this.settings = settings;
        }

        @CanIgnoreReturnValue
        public WithWindow<A, B, K, W> trigger(Trigger<? super TaggedUnion<A, B>, ? super W> trigger) {
            settings.setTrigger(trigger);
            return this;
        }

        @CanIgnoreReturnValue
        public WithWindow<A, B, K, W> evictor(Evictor<? super TaggedUnion<A, B>, ? super W> evictor) {
            settings.setEvictor(evictor);
            return this;
        }

        @CanIgnoreReturnValue
        public WithWindow<A, B, K, W> allowedLateness(Duration lateness) {
            settings.setLateness(lateness);
            return this;
        }

        @CanIgnoreReturnValue
        public WithWindow<A, B, K, W> allowedLateness(Time lateness) {
            settings.setLateness(lateness.toDuration());
            return this;
        }

        public <R> SingleOutputStreamOperator<R> apply(CoGroupFunction<A, B, R> function) {
            return settings.list((step, context) -> grouping(step.own(function)));
        }
    }

    static <A, B, R> Firing grouping(CoGroupFunction<A, B, R> function) {
        return (values, out) -> {
            List<A> ones = new ArrayList<>();
            List<B> twos = new ArrayList<>();
            for (TaggedUnion<A, B> either : Elements.<Iterable<TaggedUnion<A, B>>>cast(values)) {
                if (either.getOne() != null) {
                    ones.add(either.getOne());
                } else {
                    twos.add(Objects.requireNonNull(either.getTwo()));
                }
            }
            function.coGroup(ones, twos, Elements.cast(out));
        };
    }
}

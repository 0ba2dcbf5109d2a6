package dev.mullion.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.KeySelector;
import dev.mullion.stream.runtime.window.Firing;
import dev.mullion.stream.time.Time;
import dev.mullion.stream.window.Evictor;
import dev.mullion.stream.window.FlatJoinFunction;
import dev.mullion.stream.window.JoinFunction;
import dev.mullion.stream.window.Trigger;
import dev.mullion.stream.window.Window;
import dev.mullion.stream.window.WindowAssigner;
import java.time.Duration;

/** Pairs each element of one stream with each of another that has the same key and window. */
public final class JoinedStreams<A, B> {
    private final CoGroupedStreams<A, B> streams;

    JoinedStreams(DataStream<A> first, DataStream<B> second) {
        streams = new CoGroupedStreams<>(first, second);
    }

    /** Gives the key of the first stream. */
    public <K> Where<A, B, K> where(KeySelector<A, K> key) {
        return new Where<>(streams.where(key));
    }

    /** Waits for the key of the second stream. */
    public static final class Where<A, B, K> {
        private final CoGroupedStreams.Where<A, B, K> where;

        private Where(CoGroupedStreams.Where<A, B, K> where) {
            this.where = where;
        }

        public EqualTo<A, B, K> equalTo(KeySelector<B, K> secondKey) {
            return new EqualTo<>(where.equalTo(secondKey));
        }
    }

    /** Waits for the window. */
    public static final class EqualTo<A, B, K> {
        private final CoGroupedStreams.EqualTo<A, B, K> keyed;

        private EqualTo(CoGroupedStreams.EqualTo<A, B, K> keyed) {
            this.keyed = keyed;
        }

        public <W extends Window> WithWindow<A, B, K, W> window(
                WindowAssigner<? super CoGroupedStreams.TaggedUnion<A, B>, W> assigner) {
            return new WithWindow<>(keyed.window(assigner).settings);
        }
    }

    /** Takes the window's settings, which are those of {@link WindowedStream}, and the function. */
    public static final class WithWindow<A, B, K, W extends Window> {
        private final WindowSettings<CoGroupedStreams.TaggedUnion<A, B>, W> settings;

        private WithWindow(WindowSettings<CoGroupedStreams.TaggedUnion<A, B>, W> settings) {
            this.settings = settings;
        }

        @CanIgnoreReturnValue
        public WithWindow<A, B, K, W> trigger(Trigger<? super CoGroupedStreams.TaggedUnion<A, B>, ? super W> trigger) {
            settings.setTrigger(trigger);
            return this;
        }

        @CanIgnoreReturnValue
        public WithWindow<A, B, K, W> evictor(Evictor<? super CoGroupedStreams.TaggedUnion<A, B>, ? super W> evictor) {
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

        public <R> SingleOutputStreamOperator<R> apply(JoinFunction<A, B, R> function) {
            return settings.list((step, context) -> {
                JoinFunction<A, B, R> own = step.own(function);
                return pairing((A first, B second, Collector<R> out) -> out.collect(own.join(first, second)));
            });
        }

        public <R> SingleOutputStreamOperator<R> apply(FlatJoinFunction<A, B, R> function) {
            return settings.list((step, context) -> pairing(step.own(function)));
        }
    }

    private static <A, B, R> Firing pairing(FlatJoinFunction<A, B, R> function) {
        return CoGroupedStreams.grouping((Iterable<A> firsts, Iterable<B> seconds, Collector<R> out) -> {
            for (A first : firsts) {
                for (B second : seconds) {
                    function.join(first, second, out);
                }
            }
        });
    }
}

package dev.mullion.stream.function;

import dev.mullion.stream.time.TimeDomain;

/** A {@link ProcessFunction} for two connected streams. */
public abstract class CoProcessFunction<IN1, IN2, O> extends AbstractRichFunction {
    public abstract void processElement1(IN1 value, Context context, Collector<O> out) throws Exception;

    public abstract void processElement2(IN2 value, Context context, Collector<O> out) throws Exception;

    public void onTimer(long timestamp, OnTimerContext context, Collector<O> out) throws Exception {}

    /** What is known of the element in hand. */
    @SuppressWarnings("ClassCanBeStatic") // Programs spell it as an inner class, as Flink's is.
    public class Context extends ProcessContext {
        Context(Call call) {
            super(call);
        }
    }

    /** What is known of the timer in hand. */
    public final class OnTimerContext extends Context {
        public OnTimerContext(Call call) {
            super(call);
        }

        public TimeDomain timeDomain() {
            return call().timeDomain();
        }
    }
}

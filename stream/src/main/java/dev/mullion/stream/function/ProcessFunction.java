package dev.mullion.stream.function;

import dev.mullion.stream.time.TimeDomain;

/** Deals with each element, knowing its time, and can emit to side outputs. */
public abstract class ProcessFunction<I, O> extends AbstractRichFunction {
    public abstract void processElement(I value, Context context, Collector<O> out) throws Exception;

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

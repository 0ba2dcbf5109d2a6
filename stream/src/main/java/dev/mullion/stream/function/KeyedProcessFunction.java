package dev.mullion.stream.function;

import dev.mullion.stream.time.TimeDomain;

/** Deals with each element and timer of a key, with the state of that key. */
public abstract class KeyedProcessFunction<K, I, O> extends AbstractRichFunction {
    public abstract void processElement(I value, Context context, Collector<O> out) throws Exception;

    public void onTimer(long timestamp, OnTimerContext context, Collector<O> out) throws Exception {}

    /** What is known of the element in hand. */
    public class Context extends ProcessContext {
        Context(Call call) {
            super(call);
        }

        @SuppressWarnings("unchecked") // The stream's selector gave the key.
        public K getCurrentKey() {
            return (K) call().currentKey();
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

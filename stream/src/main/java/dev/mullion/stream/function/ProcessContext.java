package dev.mullion.stream.function;

import dev.mullion.stream.time.TimeDomain;
import dev.mullion.stream.time.TimerService;
import org.jspecify.annotations.Nullable;

/** What a process function knows of the element or timer in hand. It holds only during the call. */
public abstract class ProcessContext {
    private final Call call;

    /** The operator's side of a context. */
    public interface Call {
        @Nullable
        Long timestamp();

        TimerService timerService();

        <X> void output(OutputTag<X> tag, X value);

        Object currentKey();

        TimeDomain timeDomain();
    }

    ProcessContext(Call call) {
        this.call = call;
    }

    /** The event time; null for an element that has none, and for a processing-time timer. */
    public @Nullable Long timestamp() {
        return call.timestamp();
    }

    /** Timers can be set only behind {@code keyBy}. */
    public TimerService timerService() {
        return call.timerService();
    }

    /** Emits to a side output. */
    public <X> void output(OutputTag<X> tag, X value) {
        call.output(tag, value);
    }

    Call call() {
        return call;
    }
}

package dev.mullion.stream.runtime.window;

import dev.mullion.engine.operator.Operator;
import dev.mullion.stream.runtime.StepContext;
import dev.mullion.stream.runtime.StepFactory;
import dev.mullion.stream.window.Evictor;
import dev.mullion.stream.window.Trigger;
import dev.mullion.stream.window.Window;
import dev.mullion.stream.window.WindowAssigner;
import org.jspecify.annotations.Nullable;

/**
 * A window as a program declares it.
 *
 * @param lateness for how many milliseconds after its end an event-time window takes elements
 */
public record WindowSpec(
        WindowAssigner<Object, Window> assigner,
        Trigger<Object, Window> trigger,
        @Nullable Evictor<Object, Window> evictor,
        long lateness,
        Contents.Factory contents,
        Firing.Factory firing)
        implements StepFactory {
    @Override
    public Operator create(StepContext context) {
        return new WindowOperator(context, this);
    }
}

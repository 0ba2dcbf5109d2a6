package dev.mullion.stream.runtime.window;

import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.KeyedStateStore;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.window.AllWindowFunction;
import dev.mullion.stream.window.ProcessAllWindowFunction;
import dev.mullion.stream.window.ProcessWindowFunction;
import dev.mullion.stream.window.Window;
import dev.mullion.stream.window.WindowContext;
import dev.mullion.stream.window.WindowFunction;

/** Turns each form of window function into a {@link Firing}. */
public final class Firings {
    private Firings() {}

    /** Emits the value that the window was aggregated to. */
    public static Firing.Factory passingOn() {
        return (step, context) -> new PassingOn();
    }

    public static Firing.Factory of(WindowFunction<?, ?, ?, ?> declared) {
        return (step, context) -> {
            WindowFunction<Object, Object, Object, Window> function = Elements.cast(step.own(declared));
            return (values, out) -> function.apply(context.key(), context.window(), values, out);
        };
    }

    public static Firing.Factory of(AllWindowFunction<?, ?, ?> declared) {
        return (step, context) -> {
            AllWindowFunction<Object, Object, Window> function = Elements.cast(step.own(declared));
            return (values, out) -> function.apply(context.window(), values, out);
        };
    }

    public static Firing.Factory of(ProcessWindowFunction<?, ?, ?, ?> declared) {
        return (step, context) -> new ProcessKeyed(Elements.cast(step.own(declared)), context);
    }

    public static Firing.Factory of(ProcessAllWindowFunction<?, ?, ?> declared) {
        return (step, context) -> new ProcessAll(Elements.cast(step.own(declared)), context);
    }

    private static final class PassingOn implements Firing {
        @Override
        public void fire(Iterable<Object> values, Collector<Object> out) {
            for (Object value : values) {
                out.collect(value);
            }
        }

        @Override
        public boolean mayUseState() {
            return false;
        }
    }

    /** Each process function has a context class of its own, so what they have in common can only be an interface. */
    private interface Forwarding extends WindowContext<Window> {
        Firing.Context actual();

        @Override
        default Window window() {
            return actual().window();
        }

        @Override
        default long currentProcessingTime() {
            return actual().currentProcessingTime();
        }

        @Override
        default long currentWatermark() {
            return actual().currentWatermark();
        }

        @Override
        default KeyedStateStore windowState() {
            return actual().windowState();
        }

        @Override
        default KeyedStateStore globalState() {
            return actual().globalState();
        }

        @Override
        default <X> void output(OutputTag<X> tag, X value) {
            actual().output(tag, value);
        }
    }

    private static final class ProcessKeyed extends ProcessWindowFunction<Object, Object, Object, Window>.Context
            implements Forwarding, Firing {
        private final ProcessWindowFunction<Object, Object, Object, Window> function;
        private final Firing.Context actual;

        ProcessKeyed(ProcessWindowFunction<Object, Object, Object, Window> function, Firing.Context actual) {
            function.super();
            this.function = function;
            this.actual = actual;
        }

        @Override
        public Firing.Context actual() {
            return actual;
        }

        @Override
        public void fire(Iterable<Object> values, Collector<Object> out) throws Exception {
            function.process(actual.key(), this, values, out);
        }

        @Override
        public void clear() throws Exception {
            function.clear(this);
        }
    }

    private static final class ProcessAll extends ProcessAllWindowFunction<Object, Object, Window>.Context
            implements Forwarding, Firing {
        private final ProcessAllWindowFunction<Object, Object, Window> function;
        private final Firing.Context actual;

        ProcessAll(ProcessAllWindowFunction<Object, Object, Window> function, Firing.Context actual) {
            function.super();
            this.function = function;
            this.actual = actual;
        }

        @Override
        public Firing.Context actual() {
            return actual;
        }

        @Override
        public void fire(Iterable<Object> values, Collector<Object> out) throws Exception {
            function.process(this, values, out);
        }

        @Override
        public void clear() throws Exception {
            function.clear(this);
        }
    }
}

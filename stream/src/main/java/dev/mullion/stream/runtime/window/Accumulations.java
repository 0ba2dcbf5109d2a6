package dev.mullion.stream.runtime.window;

import dev.mullion.stream.function.AggregateFunction;
import dev.mullion.stream.function.FoldFunction;
import dev.mullion.stream.function.ReduceFunction;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.Portable;
import dev.mullion.stream.runtime.object.Copier;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The contents of windows that keep one accumulator, or else all their elements. */
public final class Accumulations {
    private Accumulations() {}

    public static Contents.Factory all() {
        return context -> new Listing();
    }

    public static <T> Contents.Factory reducing(ReduceFunction<T> function) {
        return context -> new Reducing<>(context.own(function));
    }

    public static <T, A, R> Contents.Factory aggregating(AggregateFunction<T, A, R> function) {
        return context -> new Aggregating<>(context.own(function));
    }

    public static <T, A> Contents.Factory folding(A initial, FoldFunction<T, A> function) {
        Portable<A> declared = Portable.of(new Copier().copy(initial));
        return context -> new Folding<>(declared.get(0), context.own(function), new Copier());
    }

    private static Object present(@Nullable Object accumulator, String function) {
        if (accumulator == null) {
            throw new IllegalStateException("The " + function + " function of a window returned null.");
        }
        return accumulator;
    }

    private record Reducing<T>(ReduceFunction<T> function) implements Contents {
        @Override
        public Object add(@Nullable Object held, Object element, long timestamp) throws Exception {
            return held == null ? element : merge(held, element);
        }

        @Override
        public Object merge(Object earlier, Object later) throws Exception {
            return present(function.reduce(Elements.cast(earlier), Elements.cast(later)), "reduce");
        }

        @Override
        public Iterable<Object> read(Object held) {
            return List.of(held);
        }
    }

    private record Aggregating<T, A, R>(AggregateFunction<T, A, R> function) implements Contents {
        @Override
        public @Nullable Object add(@Nullable Object held, Object element, long timestamp) {
            return function.add(
                    Elements.cast(element), held == null ? function.createAccumulator() : Elements.cast(held));
        }

        @Override
        public @Nullable Object merge(Object earlier, Object later) {
            return function.merge(Elements.cast(earlier), Elements.cast(later));
        }

        @Override
        public Iterable<Object> read(Object held) {
            return Collections.singletonList(function.getResult(Elements.cast(held)));
        }
    }

    private record Folding<T, A>(A initial, FoldFunction<T, A> function, Copier copier) implements Contents {
        @Override
        public Object add(@Nullable Object held, Object element, long timestamp) throws Exception {
            A accumulator = held == null ? copier.copy(initial) : Elements.cast(held);
            return present(function.fold(accumulator, Elements.cast(element)), "fold");
        }

        @Override
        public Object merge(Object earlier, Object later) {
            throw new AssertionError("a fold on windows that merge is refused when it is declared");
        }

        @Override
        public Iterable<Object> read(Object held) {
            return List.of(held);
        }
    }
}

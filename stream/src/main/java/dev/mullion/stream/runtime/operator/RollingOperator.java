package dev.mullion.stream.runtime.operator;

import dev.mullion.stream.function.FoldFunction;
import dev.mullion.stream.function.ReduceFunction;
import dev.mullion.stream.runtime.ElementOperator;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.EntryKind;
import dev.mullion.stream.runtime.KeyTable;
import dev.mullion.stream.runtime.Portable;
import dev.mullion.stream.runtime.StateRows;
import dev.mullion.stream.runtime.StepContext;
import dev.mullion.stream.runtime.StepFactory;
import dev.mullion.stream.runtime.object.Copier;
import dev.mullion.stream.runtime.stored.ObjectReader;
import org.jspecify.annotations.Nullable;

/** Keeps one result for each key, and emits it after each of the key's elements. */
public final class RollingOperator extends ElementOperator<Object> {
    private final KeyTable<Object> results = new KeyTable<>();
    private final Update update;

    private interface Update {
        Object apply(@Nullable Object soFar, Object element) throws Exception;
    }

    private RollingOperator(StepContext context, Update update) {
        super(context);
        this.update = update;
    }

    public static <T> StepFactory reduce(ReduceFunction<T> function) {
        return context -> {
            ReduceFunction<T> own = context.own(function);
            return new RollingOperator(
                    context,
                    (soFar, element) ->
                            soFar == null ? element : own.reduce(Elements.cast(soFar), Elements.cast(element)));
        };
    }

    /** Each key starts from its own copy of {@code initial}. */
    public static <T, R> StepFactory fold(R initial, FoldFunction<T, R> function) {
        Portable<R> declared = Portable.of(initial);
        return context -> {
            FoldFunction<T, R> own = context.own(function);
            Copier copier = new Copier();
            return new RollingOperator(
                    context,
                    (soFar, element) -> own.fold(
                            soFar == null ? copier.copy(declared.get(0)) : Elements.<R>cast(soFar),
                            Elements.cast(element)));
        };
    }

    @Override
    protected void prefetch(long[] hashes, int from, int to) {
        results.prefetch(hashes, from, to);
    }

    @Override
    protected void process(int input, Object element, long timestamp) throws Exception {
        int id = results.findOrAdd(key(), hash());
        Object result = update.apply(results.value(id), element);
        results.setValue(id, result);
        out.collect(result);
    }

    @Override
    protected void snapshotEntries(StateRows rows) {
        results.forEach(id ->
                rows.add(EntryKind.RESULT, results.key(id), results.hash(id)).writeObject(results.value(id)));
    }

    @Override
    protected void restoreEntry(EntryKind kind, Object key, long hash, ObjectReader rest) {
        results.setValue(results.add(key, hash), rest.readNullable());
    }
}

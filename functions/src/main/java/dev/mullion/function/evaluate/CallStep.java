package dev.mullion.function.evaluate;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Structs;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.OnFailure;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Applies a kernel. If the arguments are constants, or dictionaries under the same ids, it is applied to their entries
 * instead of the rows, and that result serves all the batches that share them.
 */
final class CallStep implements Step {
    /** A dictionary is evaluated once the rows seen with it number this share of its entries. */
    private static final int ENTRIES_PER_ROW = 8;

    private final Call call;
    private final List<Step> arguments;
    private final Failures failures;

    /** In Spark an argument cannot fail after a null one. Leaving such rows out has a cost, so it waits for a failure. */
    private boolean skipsNullRows;

    /** Whether more than one place reads it. */
    boolean isShared;

    private @Nullable FlatVector[] lastEntries;
    private long rowsSeen;
    private boolean tried;
    private @Nullable FlatVector resultOfEntries;

    CallStep(Call call, List<Step> arguments, UnparsedValues unparsed) {
        this.call = call;
        this.arguments = arguments;
        failures = new Failures(call.name(), call.onFailure(), unparsed);
        lastEntries = new FlatVector[arguments.size()];
    }

    @Override
    public Vector compute(Selection rows) {
        Vector[] columns = new Vector[arguments.size()];
        for (int i = 0; i < columns.length; i++) {
            if (skipsNullRows && i > 0 && hasNull(columns[i - 1])) {
                keep(columns, i, rows);
                return computeWherePresent(rows, columns[i - 1]);
            }
            try {
                columns[i] = rows.valueOf(arguments.get(i));
            } catch (MullionException refused) {
                if (!call.kernel().passesNulls() || Arrays.stream(columns, 0, i).noneMatch(CallStep::hasNull)) {
                    throw refused;
                }
                skipsNullRows = true;
                keep(columns, i, rows);
                return compute(rows);
            }
        }
        Batch batch = new Batch(rows.size(), columns);
        Vector encoded = call.kernel().needsEachRow() ? null : applyToEntries(batch);
        return encoded != null ? encoded : apply(batch, failures);
    }

    /** The leading arguments will be asked for again. */
    private void keep(Vector[] columns, int count, Selection rows) {
        for (int i = 0; i < count; i++) {
            rows.put(arguments.get(i), columns[i]);
        }
    }

    private static boolean hasNull(Vector values) {
        return IntStream.range(0, values.size()).anyMatch(values::isNull);
    }

    private Vector computeWherePresent(Selection rows, Vector argument) {
        int[] present = new int[rows.size()];
        int[] positions = new int[rows.size()];
        int count = 0;
        for (int row = 0; row < positions.length; row++) {
            present[count] = row;
            positions[row] = argument.isNull(row) ? -1 : count++;
        }
        Vector values = count == 0 ? Values.empty(call.type()) : compute(rows.narrow(present, count));
        return Vectors.takeOrNull(values, call.type(), positions, positions.length);
    }

    private Vector apply(Batch batch, Failures onFailure) {
        try {
            if (call.kernel() instanceof Structs.GetField && batch.column(0) instanceof FlatVector) {
                return call.kernel().apply(batch, onFailure); // It copies nothing, and its struct may be very wide.
            }
            long largest = checkArguments(batch);
            Vector result = call.kernel().apply(batch, onFailure);
            long bytes = result instanceof FlatVector ? variableBytes(result) : 0;
            if (bytes > largest) {
                BatchLimit.check(bytes, batch.size());
            }
            return result;
        } catch (RuntimeException e) {
            throw Failures.explain(e, call.name());
        }
    }

    /** A kernel may copy all its arguments, and gets the largest flat one for free. Gives the bytes of that one. */
    private long checkArguments(Batch batch) {
        long total = 0;
        long largest = 0;
        for (int i = 0; i < batch.width(); i++) {
            boolean isFlat = batch.column(i) instanceof FlatVector;
            long bytes = isFlat || !call.kernel().readsInPlace(i) ? variableBytes(batch.column(i)) : 0;
            total += bytes;
            largest = isFlat ? Math.max(largest, bytes) : largest;
        }
        BatchLimit.check(total - largest, batch.size());
        return largest;
    }

    /** What a flat copy takes, if values of its kind can be of any size. */
    static long variableBytes(Vector values) {
        Layout layout = values.layout();
        return layout == Layout.BYTES || layout == Layout.ARRAY || layout == Layout.STRUCT
                ? BatchSizes.flat(values)
                : 0;
    }

    private @Nullable Vector applyToEntries(Batch batch) {
        DictionaryVector first = null;
        @Nullable FlatVector[] entries = new FlatVector[batch.width()];
        for (int i = 0; i < entries.length; i++) {
            if (batch.column(i) instanceof ConstantVector constant) {
                entries[i] = constant.value();
            } else if (batch.column(i) instanceof DictionaryVector encoded
                    && lineUp(first, encoded)
                    && !call.kernel().expands()) {
                first = encoded;
                entries[i] = encoded.dictionary();
            } else {
                return null;
            }
        }
        if (!Arrays.equals(entries, lastEntries)) {
            lastEntries = entries;
            rowsSeen = 0;
            tried = false;
            resultOfEntries = null;
        }
        rowsSeen += batch.size();
        int count = first == null ? 1 : first.dictionary().size();
        if (!tried && rowsSeen * ENTRIES_PER_ROW >= count) {
            tried = true;
            resultOfEntries = tryEntries(batch, count, first == null && call.onFailure() == OnFailure.RAISE);
        }
        if (resultOfEntries == null) {
            return null;
        }
        return first == null
                ? new ConstantVector(resultOfEntries, batch.size())
                : new DictionaryVector(batch.size(), resultOfEntries, first.ids());
    }

    private static boolean lineUp(@Nullable DictionaryVector a, DictionaryVector b) {
        return a == null
                || (a.ids() == b.ids()
                        && a.dictionary().size() == b.dictionary().size());
    }

    /**
     * Gives null if an entry is refused, since no row may use that entry, and failures are counted by row.
     *
     * @param isFinal whether the rows would only raise the same refusal again
     */
    private @Nullable FlatVector tryEntries(Batch batch, int count, boolean isFinal) {
        Vector[] entries = new Vector[batch.width()];
        for (int i = 0; i < entries.length; i++) {
            entries[i] = batch.column(i) instanceof DictionaryVector encoded
                    ? encoded.dictionary()
                    : batch.column(i).slice(0, count);
        }
        OnFailure outcome = call.onFailure() == OnFailure.NULL ? OnFailure.NULL : OnFailure.RAISE;
        try {
            return apply(new Batch(count, entries), new Failures(call.name(), outcome, failures.unparsed()))
                    .flatten();
        } catch (MullionException refused) {
            if (isFinal) {
                tried = false;
                throw refused;
            }
            return null;
        }
    }
}

package dev.mullion.function.evaluate;

import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Cancellation;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The body of a lambda, with the values that it captures from the rows of one batch. */
public final class Closure {
    /** What the body computes on the way is held for so many elements at a time, however long the arrays are. */
    private static final int CHUNK = 4096;

    private final Evaluator evaluator;
    private final DataType type;
    private final Batch captured;
    private final int rowId;

    /** For each row, how often the body was applied. It is counted only if the body needs ids. */
    private final int[] uses;

    private int chunks;

    Closure(Formula formula, Batch captured, int rowId, UnparsedValues unparsed) {
        evaluator = new Evaluator(List.of(formula.body()), formula.parameters(), unparsed);
        type = formula.body().type();
        this.captured = captured;
        this.rowId = rowId;
        uses = new int[rowId < 0 ? 0 : captured.size()];
    }

    /** The body's value for each of {@code count} sets of arguments, which belong to the rows {@code owners}. */
    public Vector apply(int[] owners, int count, Vector... arguments) {
        if (count == 0) {
            return Values.empty(type);
        }
        Batch all = new Batch(count, arguments);
        List<Vector> parts = new ArrayList<>();
        long bytes = 0;
        for (int from = 0; from < count; from += CHUNK) {
            Cancellation.checkBeside(++chunks);
            int size = Math.min(CHUNK, count - from);
            Batch chunk = all.slice(from, size).append(capture(owners, from, size));
            for (int done = 0; done < size; done += parts.getLast().size()) {
                parts.add(evaluator.evaluateSome(chunk, done).column(0));
                bytes += BatchSizes.flat(parts.getLast());
                BatchLimit.check(bytes, captured.size());
            }
        }
        return Vectors.concat(parts);
    }

    /** A dictionary copies no captured array or string, and what depends on it alone is computed once for each row. */
    private Vector[] capture(int[] owners, int from, int count) {
        Vector[] columns = new Vector[captured.width()];
        int[] ids = columns.length == 0 ? owners : Arrays.copyOfRange(owners, from, from + count);
        for (int i = 0; i < columns.length; i++) {
            columns[i] = captured.column(i) instanceof FlatVector flat
                    ? new DictionaryVector(count, flat, ids)
                    : captured.column(i).take(ids, count);
        }
        if (rowId >= 0) {
            columns[rowId] = ElementIds.next(captured.column(rowId), ids, uses);
        }
        return columns;
    }
}

package dev.mullion.function.evaluate;

import static dev.mullion.columns.type.ScalarType.BIGINT;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.RowId;

/** Gives each application of a lambda an id of its own, so that a random function in it differs among the elements. */
public final class ElementIds {
    /** Odd factors, which scatter the derived parts far from each other and from the real ones. */
    private static final int PART_FACTOR = 0x2545F491;

    private static final int USE_FACTOR = 0x4F1BBCDD;

    private ElementIds() {}

    /** The body of a lambda, with the uses of the row's id marked. The partition's number stays that of the row. */
    public static Expression mark(Expression body, Column rowId) {
        if (body.equals(rowId)) {
            return Call.of("element_id", BIGINT, new Mark(), body);
        }
        return isMark(body) || (body instanceof Call call && call.name().equals("spark_partition_id"))
                ? body
                : HigherOrder.mapParts(body, part -> mark(part, rowId));
    }

    static boolean isMark(Expression expression) {
        return expression instanceof Call call && call.kernel() instanceof Mark;
    }

    /** The next id of each owner, which counts as one of its {@code uses}: the same row, in a part made up for that use. */
    static Vector next(Vector rowIds, int[] owners, int[] uses) {
        long[] ids = Rows.pick(((LongVector) rowIds.flatten()).values(), owners, 0, owners.length);
        for (int i = 0; i < ids.length; i++) {
            int use = ++uses[owners[i]];
            ids[i] = RowId.first(RowId.part(ids[i]) * PART_FACTOR + use * USE_FACTOR) + RowId.row(ids[i]);
        }
        return new LongVector(ids.length, ids, null);
    }

    private record Mark() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return arguments.column(0);
        }
    }
}

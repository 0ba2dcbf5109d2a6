package dev.mullion.columns.key;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import java.util.List;

/**
 * Tells values apart as a reader of the result would. That is SQL's grouping, except that the two zeros of a double
 * differ: a row that is withdrawn must be the very row that was added.
 */
public final class Identity {
    private Identity() {}

    /** The types of the columns that {@link #of} gives. */
    public static List<DataType> types(List<DataType> types) {
        return types.stream()
                .map(type -> switch (type.layout()) {
                    case DOUBLE -> ScalarType.BIGINT;
                    case STRUCT, ARRAY -> ScalarType.BINARY;
                    default -> type;
                })
                .toList();
    }

    /** Keys that are equal just where the rows are identical. */
    public static Batch of(Batch rows) {
        Vector[] columns = new Vector[rows.width()];
        for (int i = 0; i < columns.length; i++) {
            Vector column = rows.column(i);
            columns[i] = switch (column.layout()) {
                case DOUBLE -> withBits(column.flatten());
                case STRUCT, ARRAY -> Sortable.bytes(withBits(column.flatten()));
                default -> column;
            };
        }
        return new Batch(rows.size(), columns);
    }

    /** For each row, whether it is not identical in the two batches. */
    public static boolean[] differing(Batch first, Batch second) {
        boolean[] differing = new boolean[first.size()];
        for (int i = 0; i < first.width(); i++) {
            FlatVector a = withBits(first.column(i).flatten());
            FlatVector b = withBits(second.column(i).flatten());
            if (Sortable.fitsWord(a.layout())) {
                long[] ofA = Sortable.words(a);
                long[] ofB = Sortable.words(b);
                for (int row = 0; row < differing.length; row++) {
                    differing[row] |= ofA[row] != ofB[row] | a.isNull(row) != b.isNull(row);
                }
            } else {
                BytesVector ofA = Sortable.bytes(a);
                BytesVector ofB = Sortable.bytes(b);
                for (int row = 0; row < differing.length; row++) {
                    differing[row] |= a.isNull(row) != b.isNull(row)
                            || (!a.isNull(row) && !ofA.get(row).equals(ofB.get(row)));
                }
            }
        }
        return differing;
    }

    /** The values with each double replaced by its bits. */
    private static FlatVector withBits(FlatVector values) {
        int size = values.size();
        return switch (values) {
            case DoubleVector doubles -> {
                long[] bits = new long[size];
                for (int row = 0; row < size; row++) {
                    bits[row] = Double.doubleToLongBits(doubles.values()[row]);
                }
                yield new LongVector(size, bits, values.nulls());
            }
            case StructVector struct ->
                new StructVector(
                        size, struct.fields().stream().map(Identity::withBits).toList(), values.nulls());
            case ArrayVector array ->
                new ArrayVector(size, withBits(array.elements()), array.offsets(), values.nulls());
            default -> values;
        };
    }
}

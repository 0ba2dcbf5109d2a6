package dev.mullion.columns.key;

import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.ByteWords;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.ObjectVector;
import dev.mullion.columns.vector.StructVector;
import java.util.List;

/**
 * Values in forms that plain comparison orders and equates as SQL does: NaN is above every number and equal to
 * itself, the two zeros are equal, and a null inside a struct or an array comes first.
 */
public final class Sortable {
    private Sortable() {}

    /** A long that compares as {@code value} does. */
    public static long word(double value) {
        long bits = Double.doubleToLongBits(value + 0.0); // Adding zero turns -0.0 into 0.0.
        return bits ^ ((bits >> 63) >>> 1);
    }

    static double toDouble(long word) {
        return Double.longBitsToDouble(word ^ ((word >> 63) >>> 1));
    }

    /** Whether {@link #words} serves the layout. */
    public static boolean fitsWord(Layout layout) {
        return layout == Layout.BOOLEAN || layout == Layout.INT || layout == Layout.LONG || layout == Layout.DOUBLE;
    }

    /** A long for each row that compares as the row does, and 0 for a null. It may be the vector's own array. */
    public static long[] words(FlatVector vector) {
        int size = vector.size();
        boolean[] nulls = vector.nulls();
        if (vector instanceof LongVector longs && nulls == null) {
            return longs.values();
        }
        long[] words = new long[size];
        if (vector instanceof LongVector longs) {
            System.arraycopy(longs.values(), 0, words, 0, size);
        } else if (vector instanceof IntVector ints) {
            int[] values = ints.values();
            for (int row = 0; row < size; row++) {
                words[row] = values[row];
            }
        } else if (vector instanceof DoubleVector doubles) {
            double[] values = doubles.values();
            for (int row = 0; row < size; row++) {
                words[row] = word(values[row]);
            }
        } else {
            boolean[] values = ((BooleanVector) vector).values();
            for (int row = 0; row < size; row++) {
                words[row] = values[row] ? 1 : 0;
            }
        }
        if (nulls != null) {
            for (int row = 0; row < size; row++) {
                words[row] &= (nulls[row] ? 1 : 0) - 1; // A mask, since nulls would mispredict a branch.
            }
        }
        return words;
    }

    /** Bytes for each row that compare, unsigned, as the row does. Null rows stay null. Serves every layout. */
    public static BytesVector bytes(FlatVector vector) {
        if (vector instanceof BytesVector bytes) {
            return bytes;
        }
        BytesBuilder out = new BytesBuilder(vector.size());
        for (int row = 0; row < vector.size(); row++) {
            write(vector, row, out);
            out.endRow();
        }
        return out.build(vector.nulls());
    }

    /** Bytes in ascending order of all the columns, which are the same only for equal rows. */
    public static BytesVector bytes(Batch rows) {
        return bytes(new StructVector(rows.size(), List.of(rows.columns()), null));
    }

    /** No value's bytes are the start of another's, so values can follow each other. */
    private static void write(FlatVector vector, int row, BytesBuilder out) {
        out.append((byte) (vector.isNull(row) ? 1 : 2));
        if (vector.isNull(row)) {
            return;
        }
        switch (vector) {
            case BooleanVector booleans -> out.append((byte) (booleans.values()[row] ? 1 : 0));
            case IntVector ints -> writeSigned(ints.values()[row], out);
            case LongVector longs -> writeSigned(longs.values()[row], out);
            case DoubleVector doubles -> writeSigned(word(doubles.values()[row]), out);
            case Int128Vector wide -> {
                writeSigned(wide.highs()[row], out);
                writeSigned(wide.lows()[row] ^ Long.MIN_VALUE, out);
            }
            case BytesVector bytes -> writeEscaped(bytes.get(row), out);
            case StructVector struct -> {
                for (FlatVector field : struct.fields()) {
                    write(field, row, out);
                }
            }
            case ObjectVector objects -> throw new IllegalArgumentException("objects have no order");
            case ArrayVector array -> {
                for (int i = array.offsets()[row]; i < array.offsets()[row + 1]; i++) {
                    write(array.elements(), i, out);
                }
                out.append((byte) 0);
            }
        }
    }

    private static void writeSigned(long value, BytesBuilder out) {
        ByteWords.BIG_ENDIAN.set(out.reserve(Long.BYTES), out.position(), value ^ Long.MIN_VALUE);
        out.advanceTo(out.position() + Long.BYTES);
    }

    /** Ends the value with two zeros, and so follows each zero inside it with a one. */
    private static void writeEscaped(Bytes value, BytesBuilder out) {
        for (int i = value.start(); i < value.end(); i++) {
            out.append(value.array()[i]);
            if (value.array()[i] == 0) {
                out.append((byte) 1);
            }
        }
        out.append((byte) 0);
        out.append((byte) 0);
    }
}

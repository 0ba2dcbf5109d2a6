package dev.mullion.columns.memory;

import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.ObjectVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;

/** The bytes of batches and vectors, found without looking at their rows. */
public final class BatchSizes {
    /** The objects around the arrays of a vector or a batch. */
    private static final int OVERHEAD = 64;

    /** A guess, since a program's objects cannot be measured. */
    private static final int OBJECT_BYTES = 64;

    private BatchSizes() {}

    /** What the batch keeps from being collected, apart from dictionaries, which batches share. */
    public static long retained(Batch batch) {
        long bytes = OVERHEAD;
        for (Vector column : batch.columns()) {
            bytes += retained(column);
        }
        return bytes;
    }

    /** As for a batch. An array counts in full, also where the vector uses only a part of it. */
    public static long retained(Vector vector) {
        long values = switch (vector) {
            case ConstantVector constant -> retained(constant.value());
            case DictionaryVector encoded -> 4L * encoded.ids().length;
            case BooleanVector booleans -> booleans.values().length;
            case IntVector ints -> 4L * ints.values().length;
            case LongVector longs -> 8L * longs.values().length;
            case DoubleVector doubles -> 8L * doubles.values().length;
            case Int128Vector wide -> 16L * wide.lows().length;
            case BytesVector bytes -> bytes.data().length + 4L * bytes.offsets().length;
            case ArrayVector array -> retained(array.elements()) + 4L * array.offsets().length;
            case StructVector struct ->
                struct.fields().stream().mapToLong(BatchSizes::retained).sum();
            case ObjectVector objects -> (long) OBJECT_BYTES * objects.size();
        };
        return OVERHEAD + values + (vector instanceof FlatVector flat && flat.nulls() != null ? flat.size() : 0);
    }

    /** About what a flat copy of the rows takes. A row of a dictionary counts as its average entry. */
    public static long flat(Batch batch) {
        long bytes = 0;
        for (Vector column : batch.columns()) {
            bytes += flat(column);
        }
        return bytes;
    }

    public static long flat(Vector vector) {
        long size = vector.size();
        return switch (vector) {
            case ConstantVector constant -> size * flat(constant.value());
            case DictionaryVector encoded -> share(encoded.dictionary(), size);
            case BooleanVector booleans -> size;
            case IntVector ints -> 4 * size;
            case LongVector longs -> 8 * size;
            case DoubleVector doubles -> 8 * size;
            case Int128Vector wide -> 16 * size;
            case BytesVector bytes -> 4 * size + bytes.offsets()[bytes.size()] - bytes.offsets()[0];
            case ArrayVector array ->
                4 * size + share(array.elements(), array.offsets()[array.size()] - array.offsets()[0]);
            case StructVector struct ->
                struct.fields().stream().mapToLong(BatchSizes::flat).sum();
            case ObjectVector objects -> OBJECT_BYTES * size;
        };
    }

    private static long share(FlatVector all, long rows) {
        return rows == 0 ? 0 : rows * Math.ceilDiv(flat(all), all.size());
    }
}

package dev.mullion.formats.parquet.page;

import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.ByteWords;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.time.Micros;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Decodes plain values into vectors. Floats become doubles, and INT96 timestamps microseconds since the epoch. */
public final class PlainValues {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    private PlainValues() {}

    /** A value as statistics store it, which is without a length. Gives null if it is not of the column's width. */
    public static @Nullable FlatVector statistic(Storage storage, byte[] value) {
        if (storage.type() == Type.BYTE_ARRAY) {
            return new BytesVector(1, value, new int[] {0, value.length}, null);
        }
        if (storage.type() == Type.BOOLEAN) {
            return value.length == 1 ? new BooleanVector(1, new boolean[] {(value[0] & 1) == 1}, null) : null;
        }
        return value.length == storage.width() ? read(storage, new PageBytes(value, 0, value.length), 1) : null;
    }

    static FlatVector read(Storage storage, PageBytes input, int count) {
        long length = (long) count * storage.width();
        return switch (storage.type()) {
            case INT32 -> ints(input.view(length), count);
            case INT64 -> longs(input.view(length), count);
            case DOUBLE -> doubles(input.view(length), count);
            case FLOAT -> floats(input.data, input.advance(length), count);
            case INT96 -> timestamps(input.data, input.advance(length), count);
            case FIXED_LEN_BYTE_ARRAY -> fixed(input.data, input.advance(length), storage.width(), count);
            case BYTE_ARRAY -> counted(input, count);
            case BOOLEAN -> throw new IllegalArgumentException("booleans are bit-packed");
        };
    }

    static FlatVector booleans(RunDecoder input, int count) {
        int[] bits = new int[count];
        input.read(bits, 0, count);
        boolean[] values = new boolean[count];
        for (int i = 0; i < count; i++) {
            values[i] = bits[i] != 0;
        }
        return new BooleanVector(count, values, null);
    }

    private static FlatVector ints(ByteBuffer input, int count) {
        int[] values = new int[count];
        input.asIntBuffer().get(values);
        return new IntVector(count, values, null);
    }

    private static FlatVector longs(ByteBuffer input, int count) {
        long[] values = new long[count];
        input.asLongBuffer().get(values);
        return new LongVector(count, values, null);
    }

    private static FlatVector doubles(ByteBuffer input, int count) {
        double[] values = new double[count];
        input.asDoubleBuffer().get(values);
        return new DoubleVector(count, values, null);
    }

    private static FlatVector floats(byte[] data, int start, int count) {
        double[] values = new double[count];
        for (int i = 0; i < count; i++) {
            values[i] = Float.intBitsToFloat((int) PageBytes.INT.get(data, start + 4 * i));
        }
        return new DoubleVector(count, values, null);
    }

    /** Overflow is intended: it undoes the overflow with which Spark writes the farthest timestamps. */
    private static FlatVector timestamps(byte[] data, int start, int count) {
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            long nanosOfDay = (long) PageBytes.LONG.get(data, start + 12 * i);
            int julianDay = (int) PageBytes.INT.get(data, start + 12 * i + 8);
            values[i] = (julianDay - JULIAN_DAY_OF_EPOCH) * Micros.PER_DAY + nanosOfDay / 1000;
        }
        return new LongVector(count, values, null);
    }

    private static FlatVector fixed(byte[] data, int start, int width, int count) {
        int[] offsets = new int[count + 1];
        for (int i = 1; i <= count; i++) {
            offsets[i] = i * width;
        }
        return new BytesVector(count, Arrays.copyOfRange(data, start, start + count * width), offsets, null);
    }

    /** Values that each follow their four-byte length. */
    private static FlatVector counted(PageBytes input, int count) {
        int[] offsets = offsetsOfCounted(input, count);
        byte[] data = input.data;
        int start = input.advance(offsets[count] + 4L * count);
        byte[] bytes = new byte[offsets[count] + ByteWords.SHORT];
        for (int i = 0; i < count; i++) {
            ByteWords.copy(data, start + offsets[i] + 4 * (i + 1), bytes, offsets[i], offsets[i + 1] - offsets[i]);
        }
        return new BytesVector(count, bytes, offsets, null);
    }

    private static int[] offsetsOfCounted(PageBytes input, int count) {
        byte[] data = input.data;
        int position = input.position;
        int lastStart = input.end - 4;
        int[] offsets = new int[count + 1];
        int total = 0;
        for (int i = 0; i < count; i++) {
            int length = (int) PageBytes.INT.get(data, position);
            if (length < 0 || length > lastStart - position) {
                throw PageBytes.tooShort();
            }
            position += 4 + length;
            total += length;
            offsets[i + 1] = total;
        }
        return offsets;
    }
}

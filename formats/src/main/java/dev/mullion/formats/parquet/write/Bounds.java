package dev.mullion.formats.parquet.write;

import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The least and the greatest of a chunk's {@link Leaf#stored} values. */
final class Bounds {
    /** Longer bounds are left out, since every reader of the file has to load them. */
    private static final int MAX_BYTES = 1024;

    private final Type type;

    /** Numbers. The bits of a negative floating-point number are flipped, so that they compare as it does. */
    private long min = Long.MAX_VALUE;

    private long max = Long.MIN_VALUE;
    private long nans;

    private byte @Nullable [] minBytes;
    private byte @Nullable [] maxBytes;

    Bounds(Type type) {
        this.type = type;
    }

    /** Takes at least one value. */
    void add(FlatVector values) {
        switch (values) {
            case IntVector ints -> add(ints.values(), ints.size(), type == Type.FLOAT ? Integer.MAX_VALUE : 0);
            case LongVector longs -> add(longs.values(), longs.size(), type == Type.DOUBLE ? Long.MAX_VALUE : 0);
            case BooleanVector booleans -> add(booleans.values(), booleans.size());
            default -> add((BytesVector) values);
        }
    }

    /** Takes the values of rows once their bounds are added, which show whether it is worth looking. */
    void countNaNs(Vector values) {
        if (isFloating() && hasNaN()) {
            double[] numbers = ((DoubleVector) values.flatten()).values();
            for (int row = 0; row < values.size(); row++) {
                nans += Double.isNaN(numbers[row]) ? 1 : 0;
            }
        }
    }

    Statistics statistics(long nulls) {
        Statistics statistics = new Statistics().setNull_count(nulls);
        if (isFloating()) {
            statistics.setNan_count(nans);
        }
        if (minBytes != null && maxBytes != null && Math.max(minBytes.length, maxBytes.length) <= MAX_BYTES) {
            return statistics.setMin_value(minBytes).setMax_value(maxBytes);
        }
        if (min > max) {
            return statistics;
        }
        if (!isFloating()) {
            return statistics.setMin_value(bytes(min)).setMax_value(bytes(max));
        }
        // Readers disagree on where NaN sorts, and the format wants both zeros within the bounds.
        double least = floating(min);
        double greatest = floating(max);
        return hasNaN()
                ? statistics
                : statistics
                        .setMin_value(floatingBytes(least == 0 ? -0.0 : least))
                        .setMax_value(floatingBytes(greatest == 0 ? 0.0 : greatest));
    }

    private void add(int[] values, int count, int flipped) {
        int least = Integer.MAX_VALUE;
        int greatest = Integer.MIN_VALUE;
        for (int row = 0; row < count; row++) {
            int value = values[row] ^ ((values[row] >> 31) & flipped);
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
        }
        widen(least, greatest);
    }

    private void add(long[] values, int count, long flipped) {
        long least = min;
        long greatest = max;
        for (int row = 0; row < count; row++) {
            long value = values[row] ^ ((values[row] >> 63) & flipped);
            // A branch that is easy to predict is faster here than a chain of Math.min on longs.
            if (value < least) {
                least = value;
            }
            if (value > greatest) {
                greatest = value;
            }
        }
        widen(least, greatest);
    }

    private void add(boolean[] values, int count) {
        for (int row = 0; row < count && min >= max; row++) {
            widen(values[row] ? 1 : 0, values[row] ? 1 : 0);
        }
    }

    private void add(BytesVector values) {
        Bytes least = minBytes == null ? values.get(0) : new Bytes(minBytes, 0, minBytes.length);
        Bytes greatest = maxBytes == null ? least : new Bytes(maxBytes, 0, maxBytes.length);
        for (int row = 0; row < values.size(); row++) {
            if (compare(values.get(row), greatest) > 0) {
                greatest = values.get(row);
            } else if (compare(values.get(row), least) < 0) {
                least = values.get(row);
            }
        }
        minBytes = least.toArray();
        maxBytes = greatest.toArray();
    }

    /** The first byte usually decides. A decimal has its sign there. */
    private int compare(Bytes value, Bytes bound) {
        int mask = type == Type.FIXED_LEN_BYTE_ARRAY ? -1 : 0xFF;
        int first = value.length() == 0 || bound.length() == 0
                ? 0
                : (value.array()[value.start()] & mask) - (bound.array()[bound.start()] & mask);
        return first != 0 ? first : value.compareTo(bound);
    }

    private void widen(long least, long greatest) {
        min = Math.min(min, least);
        max = Math.max(max, greatest);
    }

    private boolean isFloating() {
        return type == Type.FLOAT || type == Type.DOUBLE;
    }

    private boolean hasNaN() {
        return Double.isNaN(floating(min)) || Double.isNaN(floating(max));
    }

    private double floating(long ordered) {
        return type == Type.FLOAT
                ? Float.intBitsToFloat((int) (ordered < 0 ? ordered ^ Integer.MAX_VALUE : ordered))
                : Double.longBitsToDouble(ordered < 0 ? ordered ^ Long.MAX_VALUE : ordered);
    }

    private byte[] floatingBytes(double value) {
        return bytes(type == Type.FLOAT ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
    }

    private byte[] bytes(long bits) {
        int length = switch (type) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.BYTES;
            default -> Long.BYTES;
        };
        ByteBuffer all = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        return Arrays.copyOf(all.putLong(bits).array(), length);
    }
}

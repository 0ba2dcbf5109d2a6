package dev.mullion.python.arrow;

import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.Int128;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.python.arrow.ColumnReader.Decoder;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.arrow.flatbuf.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Decoders for the types whose values all have one size. */
final class FixedWidth {
    private static final long MILLIS_PER_DAY = 86_400_000;

    private FixedWidth() {}

    /** Reads all the values in a buffer. */
    interface Copy {
        Vector read(ByteBuffer values, int count, boolean @Nullable [] nulls);
    }

    static Decoder of(int width, Copy copy) {
        return body -> {
            ByteBuffer values = body.nextBuffer();
            return (from, count, nulls) -> copy.read(slice(values, width, from, count), count, nulls);
        };
    }

    static ByteBuffer slice(ByteBuffer values, int width, int from, int count) {
        return values.slice(Math.multiplyExact(from, width), Math.multiplyExact(count, width))
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    static Decoder booleans() {
        return body -> {
            ByteBuffer bits = body.nextBuffer();
            return (from, count, nulls) -> new BooleanVector(count, ColumnReader.bits(bits, from, count, 1), nulls);
        };
    }

    /** Integers as the narrowest vector that holds them all. */
    static Decoder integers(int width, boolean signed) {
        return of(width, (in, count, nulls) -> {
            if (width < 4 || (width == 4 && signed)) {
                return new IntVector(count, ints(in, width, signed, count), nulls);
            }
            long[] values = longs(in, width, signed, count);
            return width == 4 || signed
                    ? new LongVector(count, values, nulls)
                    : new Int128Vector(count, new long[count], values, nulls);
        });
    }

    static int[] ints(ByteBuffer in, int width, boolean signed, int count) {
        int[] values = new int[count];
        int mask = signed ? -1 : (1 << (8 * width)) - 1;
        switch (width) {
            case 1 -> Arrays.setAll(values, i -> in.get(i) & mask);
            case 2 -> Arrays.setAll(values, i -> in.getShort(2 * i) & mask);
            case 4 -> in.asIntBuffer().get(values);
            // No position is that large, so it is noticed wherever it is used.
            default -> Arrays.setAll(values, i -> Math.clamp(in.getLong(8 * i), -1, Integer.MAX_VALUE));
        }
        return values;
    }

    private static long[] longs(ByteBuffer in, int width, boolean signed, int count) {
        long[] values = new long[count];
        if (width == 8) {
            in.asLongBuffer().get(values);
        } else {
            long mask = signed ? -1 : 0xFFFF_FFFFL;
            Arrays.setAll(values, i -> in.getInt(4 * i) & mask);
        }
        return values;
    }

    static Decoder floats(int width) {
        return of(width, (in, count, nulls) -> {
            double[] values = new double[count];
            switch (width) {
                case 2 -> Arrays.setAll(values, i -> Float.float16ToFloat(in.getShort(2 * i)));
                case 4 -> Arrays.setAll(values, i -> in.getFloat(4 * i));
                default -> in.asDoubleBuffer().get(values);
            }
            return new DoubleVector(count, values, nulls);
        });
    }

    static Decoder daysFromMillis(String field) {
        return of(8, (in, count, nulls) -> {
            int[] days = new int[count];
            for (int row = 0; row < count; row++) {
                long day = Math.floorDiv(in.getLong(8 * row), MILLIS_PER_DAY);
                days[row] = (int) day;
                check(days[row] == day, nulls, row, field, "DATE");
            }
            return new IntVector(count, days, nulls);
        });
    }

    /** Timestamps and durations. Nanoseconds are rounded down. */
    static Decoder micros(String field, short unit) {
        return of(8, (in, count, nulls) -> {
            long[] values = longs(in, 8, true, count);
            if (unit == TimeUnit.NANOSECOND) {
                Arrays.setAll(values, i -> Math.floorDiv(values[i], 1000));
            } else if (unit != TimeUnit.MICROSECOND) {
                long factor = unit == TimeUnit.SECOND ? 1_000_000 : 1000;
                for (int row = 0; row < count; row++) {
                    long micros = values[row] * factor;
                    check(micros / factor == values[row], nulls, row, field, "microseconds");
                    values[row] = micros;
                }
            }
            return new LongVector(count, values, nulls);
        });
    }

    /** Months, days and nanoseconds in 16 bytes, or days and milliseconds in 8. */
    static Decoder calendarIntervals(int width) {
        return of(width, (in, count, nulls) -> {
            long[] highs = new long[count];
            long[] lows = new long[count];
            for (int row = 0; row < count; row++) {
                long months = width == 16 ? in.getInt() : 0;
                highs[row] = months << 32 | Integer.toUnsignedLong(in.getInt());
                lows[row] = width == 16 ? in.getLong() / 1000 : in.getInt() * 1000L;
            }
            return new Int128Vector(count, highs, lows, nulls);
        });
    }

    static Decoder decimals(String field, DecimalType type, int width) {
        BigInteger limit = BigInteger.TEN.pow(type.precision());
        Int128 above = Int128.of(limit);
        Int128 below = Int128.of(limit.negate());
        String name = type.sql();
        return of(width, (in, count, nulls) -> {
            long[] highs = new long[count];
            long[] lows = new long[count];
            for (int row = 0; row < count; row++) {
                lows[row] = width == 4 ? in.getInt() : in.getLong();
                highs[row] = width <= 8 ? lows[row] >> 63 : in.getLong();
                Int128 value = new Int128(highs[row], lows[row]);
                boolean fits = value.compareTo(below) > 0 && value.compareTo(above) < 0;
                for (int rest = width - 16; rest > 0; rest -= 8) {
                    fits &= in.getLong() == highs[row] >> 63;
                }
                check(fits, nulls, row, field, name);
            }
            return type.layout() == Layout.LONG
                    ? new LongVector(count, lows, nulls)
                    : new Int128Vector(count, highs, lows, nulls);
        });
    }

    private static void check(boolean fits, boolean @Nullable [] nulls, int row, String field, String type) {
        if (!fits && (nulls == null || !nulls[row])) {
            throw ArrowErrors.outOfRange(field, type);
        }
    }
}

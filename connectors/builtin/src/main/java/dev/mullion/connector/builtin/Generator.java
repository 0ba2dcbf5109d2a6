package dev.mullion.connector.builtin;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Values;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Makes the values of one datagen column from the numbers of their rows. */
sealed interface Generator extends Serializable {
    /** The {@code count} values from row {@code first}, made when the clock shows {@code millis}. */
    FlatVector generate(long first, int count, long millis);

    /** How many values there are. */
    default long rows() {
        return GeneratedRows.ENDLESS;
    }

    /** Values as their type stores them. */
    private static FlatVector stored(DataType type, long[] words) {
        if (type.layout() == Layout.LONG) {
            return new LongVector(words.length, words, null);
        }
        int[] ints = new int[words.length];
        Arrays.setAll(ints, row -> (int) words[row]);
        return new IntVector(ints.length, ints, null);
    }

    /** Counts up from {@code start}, in a numeric or a text column. */
    record Sequence(DataType type, long start, long rows) implements Generator {
        @Override
        public FlatVector generate(long first, int count, long millis) {
            long[] numbers = new long[count];
            Arrays.setAll(numbers, row -> start + first + row);
            return type.isIntegral()
                    ? stored(type, numbers)
                    : Values.toVector(
                            type, Arrays.stream(numbers).mapToObj(this::boxed).toList());
        }

        private Object boxed(long number) {
            if (type instanceof DecimalType decimal) {
                return BigDecimal.valueOf(number).setScale(decimal.scale());
            }
            if (type == ScalarType.STRING) {
                return Long.toString(number);
            }
            return type == ScalarType.FLOAT ? (double) (float) number : (double) number;
        }
    }

    /** Whole numbers, or the unscaled values of a decimal of up to 18 digits. */
    record Whole(DataType type, Draws draws, long min, long max) implements Generator {
        @Override
        public FlatVector generate(long first, int count, long millis) {
            long[] words = new long[count];
            for (int row = 0; row < count; row++) {
                words[row] = draws.between(first + row, min, max);
            }
            return stored(type, words);
        }
    }

    /** The bounds are unscaled. */
    record WideDecimal(DecimalType type, Draws draws, BigInteger min, BigInteger max) implements Generator {
        @Override
        public FlatVector generate(long first, int count, long millis) {
            BigInteger choices = max.subtract(min).add(BigInteger.ONE);
            return Values.toVector(
                    type,
                    LongStream.range(first, first + count)
                            .mapToObj(row -> new BigDecimal(min.add(bits(row).mod(choices)), type.scale()))
                            .toList());
        }

        /** Far more bits than a decimal has, so that the remainder is even. */
        private BigInteger bits(long row) {
            BigInteger bits = BigInteger.ZERO;
            for (int word = 0; word < 3; word++) {
                bits = bits.shiftLeft(Long.SIZE).add(BigInteger.valueOf(draws.bits(3 * row + word)));
            }
            return bits;
        }
    }

    record Floating(DataType type, Draws draws, double min, double max) implements Generator {
        @Override
        public FlatVector generate(long first, int count, long millis) {
            double[] values = new double[count];
            for (int row = 0; row < count; row++) {
                double share = draws.fraction(first + row);
                double value = Math.clamp((1 - share) * min + share * max, min, max); // max - min can overflow.
                values[row] = type == ScalarType.FLOAT ? (float) value : value;
            }
            return new DoubleVector(count, values, null);
        }
    }

    record Truth(Draws draws) implements Generator {
        @Override
        public FlatVector generate(long first, int count, long millis) {
            boolean[] values = new boolean[count];
            for (int row = 0; row < count; row++) {
                values[row] = draws.bits(first + row) < 0;
            }
            return new BooleanVector(count, values, null);
        }
    }

    /** Hexadecimal digits. */
    record Text(Draws draws, int minLength, int maxLength) implements Generator {
        @Override
        public FlatVector generate(long first, int count, long millis) {
            BytesBuilder values = new BytesBuilder(count);
            for (int row = 0; row < count; row++) {
                Draws ofRow = draws.fork(first + row);
                long length = ofRow.between(-1, minLength, maxLength);
                long bits = 0;
                for (int at = 0; at < length; at++) {
                    bits = at % 16 == 0 ? ofRow.bits(at) : bits >>> 4;
                    values.append((byte) "0123456789abcdef".charAt((int) (bits & 15)));
                }
                values.endRow();
            }
            return values.build(null);
        }
    }

    /** The present, less up to {@code maxPastMillis}, as a date or a timestamp. */
    record Recent(DataType type, Draws draws, long maxPastMillis, Zone zone) implements Generator {
        @Override
        public FlatVector generate(long first, int count, long millis) {
            long[] words = new long[count];
            for (int row = 0; row < count; row++) {
                long instant = (millis - draws.between(first + row, 0, maxPastMillis)) * Micros.PER_MILLISECOND;
                words[row] = type == ScalarType.TIMESTAMP
                        ? instant
                        : type == ScalarType.DATE ? zone.date(instant) : zone.toLocal(instant);
            }
            return stored(type, words);
        }
    }

    record SomeNull(Generator values, Draws draws, double rate) implements Generator {
        @Override
        public FlatVector generate(long first, int count, long millis) {
            boolean[] nulls = new boolean[count];
            for (int row = 0; row < count; row++) {
                nulls[row] = draws.fraction(first + row) < rate;
            }
            return values.generate(first, count, millis).withNulls(Nulls.ifAny(nulls, count));
        }
    }
}

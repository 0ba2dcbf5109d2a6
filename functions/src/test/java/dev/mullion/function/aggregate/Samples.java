package dev.mullion.function.aggregate;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Random values of every type, from small sets that hold the extremes, in random encodings. */
final class Samples {
    static final DataType WIDE = new DecimalType(38, 2);
    static final DataType PAIR =
            new StructType(List.of(new Field("n", ScalarType.INT, true), new Field("s", ScalarType.STRING, true)));
    static final List<DataType> SUMMABLE = List.of(
            ScalarType.INT,
            ScalarType.BIGINT,
            ScalarType.DOUBLE,
            new DecimalType(6, 2),
            new DecimalType(18, 2),
            WIDE,
            YearMonthType.YEAR_TO_MONTH,
            DayTimeType.DAY_TO_SECOND);
    static final List<DataType> ORDERABLE = Stream.concat(
                    SUMMABLE.stream(),
                    Stream.of(ScalarType.BOOLEAN, ScalarType.STRING, PAIR, new ArrayType(ScalarType.STRING, true)))
            .toList();

    private static final List<String> PREFIXES = List.of("", "a", "数", "2024-02-29 12:00:", "2024-02-");

    private final Random random;
    private final boolean extremes;
    private final double nullShare;

    /** With {@code extremes}, numbers are sometimes the largest of their types, and doubles NaN. */
    Samples(Random random, boolean extremes) {
        this.random = random;
        this.extremes = extremes;
        nullShare = new double[] {0, 0.2, 0.9}[random.nextInt(3)];
    }

    Batch batch(List<DataType> types, int size) {
        return new Batch(size, types.stream().map(type -> column(type, size)).toArray(Vector[]::new));
    }

    private Vector column(DataType type, int size) {
        return switch (random.nextInt(8)) {
            case 0 -> new ConstantVector(flat(type, 1), size);
            case 1, 2 ->
                new DictionaryVector(
                        size, flat(type, 9), random.ints(size, 0, 9).toArray());
            default -> flat(type, size);
        };
    }

    /** Null rows store values too, which must not reach a result. */
    private FlatVector flat(DataType type, int size) {
        boolean[] nulls = new boolean[size];
        List<Object> values = new ArrayList<>();
        for (int row = 0; row < size; row++) {
            nulls[row] = random.nextDouble() < nullShare;
            values.add(value(type));
        }
        return Values.toVector(type, values).withNulls(Nulls.ifAny(nulls, size));
    }

    private Object value(DataType type) {
        int small = random.nextInt(-20, 20);
        boolean extreme = extremes && random.nextInt(4) == 0;
        if (type instanceof DecimalType decimal) {
            BigInteger largest = BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE);
            BigInteger unscaled = extreme ? (small < 0 ? largest.negate() : largest) : BigInteger.valueOf(small);
            return new BigDecimal(unscaled, decimal.scale());
        }
        return switch (type.layout()) {
            case BOOLEAN -> random.nextBoolean();
            case INT -> extreme ? (small < 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE) : small;
            case LONG -> extreme ? (small < 0 ? Long.MIN_VALUE : Long.MAX_VALUE) : (long) small;
            case DOUBLE -> extreme && small < -15 ? Double.NaN : small / 4.0;
            case INT128 -> Int128.of(small);
            case BYTES -> PREFIXES.get(random.nextInt(PREFIXES.size())) + (small < -10 ? "" : small);
            case STRUCT -> List.of(small % 3, value(ScalarType.STRING));
            case ARRAY, OBJECT ->
                Stream.generate(() -> value(ScalarType.STRING))
                        .limit(random.nextInt(3))
                        .toList();
        };
    }
}

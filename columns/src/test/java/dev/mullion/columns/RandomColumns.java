package dev.mullion.columns;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random types and values with many ties and edges, and SQL's order on them, written plainly as an oracle. */
final class RandomColumns {
    private static final List<DataType> FLAT_TYPES = List.of(
            ScalarType.BOOLEAN,
            ScalarType.INT,
            ScalarType.BIGINT,
            ScalarType.DOUBLE,
            ScalarType.STRING,
            new DecimalType(12, 2),
            new DecimalType(38, 2));

    final Random random;
    final int size;
    final List<DataType> types = new ArrayList<>();
    final List<List<Object>> rows = new ArrayList<>();
    private final int spread;
    private final int nullsFrom;

    RandomColumns(long seed) {
        random = new Random(seed);
        size = 1 + random.nextInt(random.nextBoolean() ? 40 : 1500);
        spread = 2 + random.nextInt(random.nextBoolean() ? 4 : 3000);
        nullsFrom = random.nextInt(2 * size);
        for (int left = 1 + random.nextInt(4); left > 0; left--) {
            types.add(type(2));
        }
        while (rows.size() < size) {
            rows.add(types.stream().map(this::value).toList());
        }
    }

    /** The rows {@code [from, to)}, each column flat or as a dictionary. */
    Batch batch(int from, int to) {
        Vector[] columns = new Vector[types.size()];
        for (int i = 0; i < columns.length; i++) {
            int column = i;
            List<Object> values =
                    rows.subList(from, to).stream().map(row -> row.get(column)).toList();
            List<Object> entries = values.stream().distinct().toList();
            columns[i] = random.nextBoolean()
                    ? Values.toVector(types.get(i), values)
                    : new DictionaryVector(
                            values.size(),
                            Values.toVector(types.get(i), entries),
                            values.stream().mapToInt(entries::indexOf).toArray());
        }
        return new Batch(to - from, columns);
    }

    List<Batch> batches() {
        List<Batch> batches = new ArrayList<>();
        for (int from = 0; from < size; from += batches.getLast().size()) {
            batches.add(batch(from, Math.min(size, from + 1 + random.nextInt(300))));
        }
        return batches;
    }

    List<List<Object>> read(Batch batch) {
        return IntStream.range(0, batch.size())
                .mapToObj(row -> IntStream.range(0, types.size())
                        .mapToObj(column -> Values.get(batch.column(column), row, types.get(column)))
                        .toList())
                .toList();
    }

    static int compare(Object a, Object b) {
        return switch (a) {
            case null -> b == null ? 0 : -1;
            case Object ignored when b == null -> 1;
            case Boolean flag -> flag.compareTo((Boolean) b);
            case Double number -> Double.compare(number + 0.0, (Double) b + 0.0);
            case String text -> Bytes.of(text).compareTo(Bytes.of((String) b));
            case List<?> list -> Arrays.compare(list.toArray(), ((List<?>) b).toArray(), RandomColumns::compare);
            default -> new BigDecimal(a.toString()).compareTo(new BigDecimal(b.toString()));
        };
    }

    private DataType type(int depth) {
        return switch (depth == 0 ? 2 : random.nextInt(8)) {
            case 0 -> new ArrayType(type(depth - 1), true);
            case 1 ->
                new StructType(List.of(new Field("a", type(depth - 1), true), new Field("b", type(depth - 1), true)));
            default -> FLAT_TYPES.get(random.nextInt(FLAT_TYPES.size()));
        };
    }

    private Object value(DataType type) {
        if (rows.size() >= nullsFrom && random.nextInt(6) == 0) {
            return null;
        }
        int n = random.nextInt(spread) - spread / 2;
        boolean edge = random.nextInt(10) == 0;
        return switch (type) {
            case ArrayType array ->
                Stream.generate(() -> value(array.element()))
                        .limit(random.nextInt(3))
                        .toList();
            case StructType struct -> struct.types().stream().map(this::value).toList();
            case DecimalType decimal ->
                new BigDecimal(BigInteger.valueOf(n).shiftLeft(decimal.precision() > 18 && edge ? 63 : 0), 2);
            case ScalarType.BOOLEAN -> n < 0;
            case ScalarType.INT -> edge ? Integer.MIN_VALUE + n : n;
            case ScalarType.BIGINT -> edge ? Long.MAX_VALUE + n : (long) n;
            case ScalarType.DOUBLE ->
                edge ? List.of(Double.NaN, -0.0, 1 / 0.0, -1 / 0.0).get(n & 3) : n / 4.0;
            default -> "a long shared start".substring(0, random.nextInt(3) * 7) + (edge ? "\0é".repeat(n & 1) : n);
        };
    }
}

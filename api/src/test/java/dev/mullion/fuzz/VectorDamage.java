package dev.mullion.fuzz;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Random changes to a batch that leave it well formed, so that they reach whoever takes its rows. */
final class VectorDamage {
    private static final List<DataType> TYPES = List.of(
            ScalarType.BOOLEAN,
            ScalarType.INT,
            ScalarType.BIGINT,
            ScalarType.DOUBLE,
            ScalarType.STRING,
            new ArrayType(ScalarType.INT, true));
    private static final List<Double> DOUBLES =
            List.of(0.0, -1.0, 0.5, Double.MAX_VALUE, Double.NEGATIVE_INFINITY, Double.NaN);

    private VectorDamage() {}

    /** The batch has rows, and its arrays may be changed. */
    static Batch of(Batch rows, Random random) {
        int row = random.nextInt(rows.size());
        return switch (random.nextInt(16)) {
            case 0 -> Batch.concat(List.of(rows, rows.slice(row, 1)));
            case 1 -> rows.slice(0, row);
            default ->
                new Batch(
                        rows.size(),
                        columns(List.of(rows.columns()), row, random).toArray(new Vector[0]));
        };
    }

    private static List<Vector> columns(List<? extends Vector> sound, int row, Random random) {
        List<Vector> columns = new ArrayList<>(sound);
        int index = random.nextInt(columns.size());
        Vector column = columns.get(index);
        switch (random.nextInt(24)) {
            case 0 -> columns.remove(index);
            case 1 -> columns.add(index, column);
            case 2 -> columns.set(index, Values.constant(Damage.pick(TYPES, random), null, column.size()));
            case 3 -> Collections.swap(columns, index, random.nextInt(columns.size()));
            default -> columns.set(index, value(column.flatten(), row, random));
        }
        return columns;
    }

    private static Vector value(FlatVector column, int row, Random random) {
        int size = column.size();
        if (random.nextInt(10) == 0) {
            boolean[] nulls = new boolean[size];
            nulls[row] = !column.isNull(row);
            return column.withNulls(nulls);
        }
        switch (column) {
            case BooleanVector flags -> flags.values()[row] ^= true;
            case IntVector ints -> ints.values()[row] = (int) Damage.number(ints.values()[row], random);
            case LongVector longs -> longs.values()[row] = number(longs.values()[row], random);
            case DoubleVector doubles -> doubles.values()[row] = Damage.pick(DOUBLES, random);
            case Int128Vector wide -> wide.highs()[row] = Damage.number(wide.highs()[row], random);
            case BytesVector bytes -> {
                List<byte[]> values = new ArrayList<>();
                IntStream.range(0, size)
                        .forEach(each -> values.add(bytes.get(each).toArray()));
                values.set(row, Damage.binary(values.get(row), random));
                return Values.toVector(ScalarType.BINARY, values).withNulls(bytes.nulls());
            }
            case StructVector struct -> {
                return new StructVector(size, columns(struct.fields(), row, random), struct.nulls());
            }
            case ArrayVector array
            when array.elements().size() > 0 -> {
                Vector elements =
                        value(array.elements(), random.nextInt(array.elements().size()), random);
                return new ArrayVector(size, elements, array.offsets(), array.nulls());
            }
            default -> {}
        }
        return column;
    }

    /** Times that move by whole windows stay on their grid. */
    private static long number(long truth, Random random) {
        return random.nextInt(4) == 0 ? truth + 10_000_000L * Damage.number(0, random) : Damage.number(truth, random);
    }
}

package dev.mullion.function.general.hash;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.FLOAT;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.ObjectVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.Arrays;
import java.util.List;

/**
 * The kernel that hashes all its arguments together, to the same number as Spark.
 *
 * @param wide whether it is the 64-bit {@code xxhash64}, rather than the 32-bit {@code hash}
 */
public record RowHash(List<DataType> types, boolean wide) implements Kernel {
    private static final long SEED = 42;

    /** Adds one value of a vector to a hash. */
    private interface Mixer {
        long mix(int row, long hash);
    }

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("hash")
                        .argumentsFrom(1)
                        .doc("Gives a 32-bit Murmur3 hash of values of any type but maps. NULLs are skipped.")
                        .example("hash('window', 12)")
                        .scalar(call -> bind(call, false)),
                named("xxhash64")
                        .argumentsFrom(1)
                        .doc("Gives a 64-bit xxHash of values of any type but maps. NULLs are skipped.")
                        .example("xxhash64('window', 12)")
                        .scalar(call -> bind(call, true)));
    }

    private static Expression bind(Invocation call, boolean wide) {
        List<DataType> types = call.arguments().stream().map(Expression::type).toList();
        if (types.stream().anyMatch(DataType::holdsMap)) {
            throw Invocation.DATATYPE_MISMATCH
                    .sub("HASH_MAP_TYPE")
                    .error(
                            "%s takes no maps, since equal maps can hold their entries in different orders.",
                            call.name());
        }
        if (types.stream().anyMatch(DataType::holdsVariant)) {
            throw Invocation.DATATYPE_MISMATCH
                    .sub("HASH_VARIANT_TYPE")
                    .error("%s takes no VARIANT, since equal values can have different bytes.", call.name());
        }
        return Call.of(call.name(), wide ? BIGINT : INT, new RowHash(types, wide), call.arguments())
                .neverNull();
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        int size = arguments.size();
        Hasher hasher = wide ? new XxHash() : new Murmur3();
        long[] hashes = new long[size];
        Arrays.fill(hashes, SEED);
        for (int i = 0; i < types.size(); i++) {
            Mixer mixer = mixer(arguments.column(i).flatten(), types.get(i), hasher);
            for (int row = 0; row < size; row++) {
                hashes[row] = mixer.mix(row, hashes[row]);
            }
        }
        if (wide) {
            return new LongVector(size, hashes, null);
        }
        int[] narrow = new int[size];
        Arrays.setAll(narrow, row -> (int) hashes[row]);
        return new IntVector(size, narrow, null);
    }

    private static Mixer mixer(FlatVector vector, DataType type, Hasher hasher) {
        Mixer present = switch (vector) {
            case BooleanVector booleans -> (row, hash) -> hasher.ofInt(booleans.values()[row] ? 1 : 0, hash);
            case IntVector ints -> (row, hash) -> hasher.ofInt(ints.values()[row], hash);
            case LongVector longs -> (row, hash) -> hasher.ofLong(longs.values()[row], hash);
            // Adding zero turns -0.0 into 0.0, which it equals.
            case DoubleVector floats
            when type == FLOAT ->
                (row, hash) -> hasher.ofInt(Float.floatToIntBits((float) (floats.values()[row] + 0.0)), hash);
            case DoubleVector doubles ->
                (row, hash) -> hasher.ofLong(Double.doubleToLongBits(doubles.values()[row] + 0.0), hash);
            case BytesVector bytes ->
                (row, hash) -> hasher.ofBytes(bytes.data(), bytes.offsets()[row], bytes.offsets()[row + 1], hash);
            case Int128Vector decimals
            when type instanceof DecimalType -> (row, hash) -> mixDecimal(decimals.get(row), hash, hasher);
            case Int128Vector intervals -> (row, hash) -> mixInterval(intervals.get(row), hash, hasher);
            case ArrayVector arrays ->
                ofElements(arrays, type instanceof MapType map ? map.entry() : ((ArrayType) type).element(), hasher);
            case StructVector structs -> ofFields(structs, (StructType) type, hasher);
            case ObjectVector objects -> throw new IllegalArgumentException("no SQL type holds objects");
        };
        boolean[] nulls = vector.nulls();
        return nulls == null ? present : (row, hash) -> nulls[row] ? hash : present.mix(row, hash);
    }

    private static long mixDecimal(Int128 unscaled, long hash, Hasher hasher) {
        byte[] bytes = unscaled.toBigInteger().toByteArray();
        return hasher.ofBytes(bytes, 0, bytes.length, hash);
    }

    private static long mixInterval(Int128 interval, long hash, Hasher hasher) {
        int months = (int) (interval.high() >> Integer.SIZE);
        int days = (int) interval.high();
        return hasher.ofInt(months, hasher.ofInt(days, hasher.ofLong(interval.low(), hash)));
    }

    private static Mixer ofElements(ArrayVector arrays, DataType element, Hasher hasher) {
        Mixer elements = mixer(arrays.elements(), element, hasher);
        return (row, seed) -> {
            long hash = seed;
            for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1]; i++) {
                hash = elements.mix(i, hash);
            }
            return hash;
        };
    }

    private static Mixer ofFields(StructVector structs, StructType type, Hasher hasher) {
        Mixer[] fields = new Mixer[type.fields().size()];
        Arrays.setAll(
                fields, i -> mixer(structs.fields().get(i), type.fields().get(i).type(), hasher));
        return (row, seed) -> {
            long hash = seed;
            for (Mixer field : fields) {
                hash = field.mix(row, hash);
            }
            return hash;
        };
    }
}

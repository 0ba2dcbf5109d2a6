package dev.mullion.columns.vector;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Single values as objects, for literals and other places where speed does not matter.
 *
 * <p>A string is a {@code String}, a binary value a {@code byte[]} and a decimal a {@code BigDecimal} of the type's
 * scale. An array is a list of elements, a struct a list of fields, and a map a list of such structs. Any other value
 * is the box of its layout: {@code Boolean}, {@code Integer}, {@code Long}, {@code Double} or {@link Int128}.
 */
public final class Values {
    private Values() {}

    public static @Nullable Object get(Vector vector, int row, DataType type) {
        if (vector.isNull(row)) {
            return null;
        }
        return switch (vector) {
            case ConstantVector constant -> get(constant.value(), 0, type);
            case DictionaryVector encoded -> get(encoded.dictionary(), encoded.ids()[row], type);
            case BooleanVector booleans -> booleans.values()[row];
            case IntVector ints -> ints.values()[row];
            case DoubleVector doubles -> doubles.values()[row];
            case LongVector longs ->
                type instanceof DecimalType decimal
                        ? BigDecimal.valueOf(longs.values()[row], decimal.scale())
                        : (Object) longs.values()[row];
            case Int128Vector wide ->
                type instanceof DecimalType decimal ? wide.get(row).toDecimal(decimal.scale()) : wide.get(row);
            case BytesVector bytes ->
                type == ScalarType.STRING
                        ? bytes.get(row).toString()
                        : bytes.get(row).toArray();
            case StructVector struct -> fields(struct, row, (StructType) type);
            case ObjectVector objects -> objects.values()[row];
            case ArrayVector array -> elements(array, row, elementType(type));
        };
    }

    public static ConstantVector constant(DataType type, @Nullable Object value, int size) {
        List<@Nullable Object> one = new ArrayList<>(1);
        one.add(value);
        return new ConstantVector(toVector(type, one), size);
    }

    public static Batch noRows(List<DataType> types) {
        return new Batch(0, types.stream().map(Values::empty).toArray(Vector[]::new));
    }

    public static FlatVector empty(DataType type) {
        return toVector(type, List.of());
    }

    public static FlatVector toVector(DataType type, List<? extends @Nullable Object> values) {
        int size = values.size();
        boolean[] nulls = new boolean[size];
        for (int row = 0; row < size; row++) {
            nulls[row] = values.get(row) == null;
        }
        FlatVector vector = switch (type.layout()) {
            case BOOLEAN, INT, LONG, DOUBLE, INT128 -> fixedWidth(type, values);
            case BYTES -> bytes(values);
            case STRUCT -> structs((StructType) type, values);
            case OBJECT -> new ObjectVector(size, values.toArray());
            case ARRAY -> arrays(elementType(type), values);
        };
        return vector.withNulls(Nulls.ifAny(nulls, size));
    }

    private static DataType elementType(DataType type) {
        return type instanceof MapType map ? map.entry() : ((ArrayType) type).element();
    }

    private static List<@Nullable Object> fields(StructVector struct, int row, StructType type) {
        List<@Nullable Object> fields = new ArrayList<>();
        for (int i = 0; i < type.fields().size(); i++) {
            fields.add(get(struct.fields().get(i), row, type.fields().get(i).type()));
        }
        return fields;
    }

    private static List<@Nullable Object> elements(ArrayVector array, int row, DataType type) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int i = array.offsets()[row]; i < array.offsets()[row + 1]; i++) {
            elements.add(get(array.elements(), i, type));
        }
        return elements;
    }

    private static FlatVector fixedWidth(DataType type, List<? extends @Nullable Object> values) {
        int size = values.size();
        FlatVector vector = switch (type.layout()) {
            case BOOLEAN -> new BooleanVector(size, new boolean[size], null);
            case INT -> new IntVector(size, new int[size], null);
            case LONG -> new LongVector(size, new long[size], null);
            case DOUBLE -> new DoubleVector(size, new double[size], null);
            default -> new Int128Vector(size, new long[size], new long[size], null);
        };
        for (int row = 0; row < size; row++) {
            Object value = values.get(row);
            if (value != null) {
                set(vector, row, type instanceof DecimalType decimal ? unscaled((BigDecimal) value, decimal) : value);
            }
        }
        return vector;
    }

    private static Object unscaled(BigDecimal value, DecimalType type) {
        BigInteger unscaled =
                value.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
        return type.layout() == Layout.LONG ? (Object) unscaled.longValueExact() : Int128.of(unscaled);
    }

    private static void set(FlatVector vector, int row, Object value) {
        if (vector instanceof BooleanVector booleans) {
            booleans.values()[row] = (Boolean) value;
        } else if (vector instanceof IntVector ints) {
            ints.values()[row] = (Integer) value;
        } else if (vector instanceof LongVector longs) {
            longs.values()[row] = (Long) value;
        } else if (vector instanceof DoubleVector doubles) {
            doubles.values()[row] = (Double) value;
        } else if (vector instanceof Int128Vector wide) {
            wide.highs()[row] = ((Int128) value).high();
            wide.lows()[row] = ((Int128) value).low();
        }
    }

    private static FlatVector bytes(List<? extends @Nullable Object> values) {
        BytesBuilder builder = new BytesBuilder(values.size());
        for (Object value : values) {
            if (value instanceof byte[] binary) {
                builder.append(binary, 0, binary.length);
            } else if (value != null) {
                builder.append((String) value);
            }
            builder.endRow();
        }
        return builder.build(null);
    }

    private static FlatVector structs(StructType type, List<? extends @Nullable Object> values) {
        List<Vector> fields = new ArrayList<>();
        for (int i = 0; i < type.fields().size(); i++) {
            List<@Nullable Object> field = new ArrayList<>();
            for (Object value : values) {
                field.add(value == null ? null : ((List<?>) value).get(i));
            }
            fields.add(toVector(type.fields().get(i).type(), field));
        }
        return new StructVector(values.size(), fields, null);
    }

    private static FlatVector arrays(DataType elementType, List<? extends @Nullable Object> values) {
        List<@Nullable Object> elements = new ArrayList<>();
        int[] offsets = new int[values.size() + 1];
        for (int row = 0; row < values.size(); row++) {
            if (values.get(row) instanceof List<?> list) {
                elements.addAll(list);
            }
            offsets[row + 1] = elements.size();
        }
        return new ArrayVector(values.size(), toVector(elementType, elements), offsets, null);
    }
}

package dev.mullion.formats.parquet.write;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** One column of a file: a simple type at some depth, stored as Spark stores it. */
record Leaf(List<String> path, DataType type) {
    private static final int MAX_INT_PRECISION = 9;
    private static final int WIDE_BYTES = 16;

    Type physical() {
        if (type == ScalarType.NULL
                || (type instanceof DecimalType decimal && decimal.precision() <= MAX_INT_PRECISION)) {
            return Type.INT32;
        }
        return switch (type.layout()) {
            case BOOLEAN -> Type.BOOLEAN;
            case INT -> Type.INT32;
            case LONG -> Type.INT64;
            case DOUBLE -> type == ScalarType.FLOAT ? Type.FLOAT : Type.DOUBLE;
            case INT128 -> Type.FIXED_LEN_BYTE_ARRAY;
            case BYTES -> Type.BYTE_ARRAY;
            case STRUCT, ARRAY, OBJECT -> throw new IllegalStateException("not a simple type: " + type);
        };
    }

    SchemaElement element() {
        SchemaElement element = new SchemaElement(path.getLast()).setType(physical());
        if (physical() == Type.FIXED_LEN_BYTE_ARRAY) {
            element.setType_length(WIDE_BYTES);
        }
        if (type instanceof DecimalType(int precision, int scale)) {
            return element.setConverted_type(ConvertedType.DECIMAL)
                    .setPrecision(precision)
                    .setScale(scale)
                    .setLogicalType(LogicalType.DECIMAL(new org.apache.parquet.format.DecimalType(scale, precision)));
        }
        if (!(type instanceof ScalarType scalar)) {
            return element; // An interval is a bare number, which only Spark's schema explains.
        }
        return switch (scalar) {
            case NULL -> element.setLogicalType(LogicalType.UNKNOWN(new NullType()));
            case TINYINT -> element.setConverted_type(ConvertedType.INT_8).setLogicalType(integer(Byte.SIZE));
            case SMALLINT -> element.setConverted_type(ConvertedType.INT_16).setLogicalType(integer(Short.SIZE));
            case STRING ->
                element.setConverted_type(ConvertedType.UTF8).setLogicalType(LogicalType.STRING(new StringType()));
            case DATE -> element.setConverted_type(ConvertedType.DATE).setLogicalType(LogicalType.DATE(new DateType()));
            case TIMESTAMP, TIMESTAMP_NTZ ->
                element.setConverted_type(ConvertedType.TIMESTAMP_MICROS)
                        .setLogicalType(timestamp(scalar == ScalarType.TIMESTAMP));
            default -> element;
        };
    }

    /** Values without NULLs as booleans, ints, longs or bytes. A floating-point number becomes its bits. */
    Vector stored(Vector values) {
        int count = values.size();
        if (type.layout() == Layout.BYTES) {
            return values;
        }
        return switch (values.flatten()) {
            case DoubleVector floats when type == ScalarType.FLOAT -> floatBits(floats.values(), count);
            case DoubleVector doubles -> doubleBits(doubles.values(), count);
            case LongVector decimals when physical() == Type.INT32 -> narrow(decimals.values(), count);
            case Int128Vector decimals -> bigEndian(decimals);
            case FlatVector flat -> flat.withNulls(null);
        };
    }

    /** A type with the layout of what {@link #stored} gives, unless that is booleans. */
    DataType storedType() {
        return switch (physical()) {
            case INT32, FLOAT -> ScalarType.INT;
            case INT64, DOUBLE -> ScalarType.BIGINT;
            default -> ScalarType.BINARY;
        };
    }

    private static LogicalType integer(int bits) {
        return LogicalType.INTEGER(new IntType((byte) bits, true));
    }

    private static LogicalType timestamp(boolean isInstant) {
        return LogicalType.TIMESTAMP(new TimestampType(isInstant, TimeUnit.MICROS(new MicroSeconds())));
    }

    private static IntVector floatBits(double[] values, int count) {
        int[] bits = new int[count];
        for (int row = 0; row < count; row++) {
            bits[row] = Float.floatToRawIntBits((float) values[row]);
        }
        return new IntVector(count, bits, null);
    }

    private static LongVector doubleBits(double[] values, int count) {
        long[] bits = new long[count];
        for (int row = 0; row < count; row++) {
            bits[row] = Double.doubleToRawLongBits(values[row]);
        }
        return new LongVector(count, bits, null);
    }

    private static IntVector narrow(long[] values, int count) {
        int[] ints = new int[count];
        for (int row = 0; row < count; row++) {
            ints[row] = (int) values[row];
        }
        return new IntVector(count, ints, null);
    }

    private static BytesVector bigEndian(Int128Vector values) {
        ByteBuffer bytes = ByteBuffer.allocate(WIDE_BYTES * values.size());
        int[] offsets = new int[values.size() + 1];
        for (int row = 0; row < values.size(); row++) {
            offsets[row + 1] = bytes.putLong(values.highs()[row])
                    .putLong(values.lows()[row])
                    .position();
        }
        return new BytesVector(values.size(), bytes.array(), offsets, null);
    }
}

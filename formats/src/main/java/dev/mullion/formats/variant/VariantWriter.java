package dev.mullion.formats.variant;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.formats.lines.TextErrors;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import org.apache.parquet.variant.VariantBuilder;
import org.apache.parquet.variant.VariantObjectBuilder;

/** Encodes SQL values as VARIANT. Structs and maps become objects. */
public final class VariantWriter {
    private static final Condition DUPLICATE_KEY = new Condition("VARIANT_DUPLICATE_KEY", "22023");

    private VariantWriter() {}

    /** Whether a type and VARIANT can be converted into each other. */
    public static boolean takes(DataType type) {
        return switch (type) {
            case ScalarType scalar -> scalar != ScalarType.NULL && scalar != ScalarType.CALENDAR_INTERVAL;
            case DecimalType decimal -> true;
            case ArrayType array -> takes(array.element());
            case MapType map -> map.key() == ScalarType.STRING && takes(map.value());
            case StructType struct -> struct.types().stream().allMatch(VariantWriter::takes);
            case YearMonthType months -> false;
            case DayTimeType time -> false;
        };
    }

    /** A NULL row stays NULL, and a NULL inside a row becomes the variant null. */
    public static BytesVector encode(FlatVector values, DataType type) {
        return Variants.checked(() -> {
            BytesBuilder out = new BytesBuilder(values.size());
            for (int row = 0; row < values.size(); row++) {
                if (!values.isNull(row)) {
                    VariantBuilder builder = new VariantBuilder();
                    write(values, row, type, builder);
                    Variants.append(builder, out);
                }
                out.endRow();
            }
            return out.build(values.nulls());
        });
    }

    /** Writes a whole number in as few bytes as hold it. */
    public static void writeWhole(long value, VariantBuilder out) {
        if (value == (byte) value) {
            out.appendByte((byte) value);
        } else if (value == (short) value) {
            out.appendShort((short) value);
        } else if (value == (int) value) {
            out.appendInt((int) value);
        } else {
            out.appendLong(value);
        }
    }

    static void write(FlatVector values, int row, DataType type, VariantBuilder out) {
        if (values.isNull(row)) {
            out.appendNull();
            return;
        }
        switch (type) {
            case StructType struct -> writeStruct((StructVector) values, row, struct, out);
            case MapType map -> writeMap((ArrayVector) values, row, map, out);
            case ArrayType array -> {
                ArrayVector arrays = (ArrayVector) values;
                VariantBuilder elements = out.startArray();
                for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1]; i++) {
                    write(arrays.elements(), i, array.element(), elements);
                }
                out.endArray();
            }
            case ScalarType scalar
            when scalar == ScalarType.VARIANT -> Variants.copy(Variants.get((BytesVector) values, row), out, 0);
            default -> writeScalar(requireNonNull(Values.get(values, row, type)), type, out);
        }
    }

    private static void writeScalar(Object value, DataType type, VariantBuilder out) {
        switch (value) {
            case Boolean truth -> out.appendBoolean(truth);
            case Integer date when type == ScalarType.DATE -> out.appendDate(date);
            case Long instant when type == ScalarType.TIMESTAMP -> out.appendTimestampTz(instant);
            case Long local when type == ScalarType.TIMESTAMP_NTZ -> out.appendTimestampNtz(local);
            case Double number when type == ScalarType.FLOAT -> out.appendFloat(number.floatValue());
            case Double number -> out.appendDouble(number);
            case BigDecimal decimal -> out.appendDecimal(decimal);
            case Number whole when type.isIntegral() -> writeWhole(whole.longValue(), out);
            case String text -> out.appendString(text);
            case byte[] binary -> out.appendBinary(ByteBuffer.wrap(binary));
            default -> throw Variants.malformed();
        }
    }

    private static void writeStruct(StructVector structs, int row, StructType type, VariantBuilder out) {
        VariantObjectBuilder object = out.startObject();
        Set<String> keys = new HashSet<>();
        for (int i = 0; i < type.fields().size(); i++) {
            Field field = type.fields().get(i);
            writeKey(field.name(), keys, object);
            write(structs.field(i), row, field.type(), object);
        }
        out.endObject();
    }

    private static void writeMap(ArrayVector maps, int row, MapType type, VariantBuilder out) {
        StructVector entries = (StructVector) maps.elements();
        VariantObjectBuilder object = out.startObject();
        Set<String> keys = new HashSet<>();
        for (int i = maps.offsets()[row]; i < maps.offsets()[row + 1]; i++) {
            writeKey(((BytesVector) entries.field(0)).get(i).toString(), keys, object);
            write(entries.field(1), i, type.value(), object);
        }
        out.endObject();
    }

    /** The builder would keep only the last of two equal keys. */
    private static void writeKey(String key, Set<String> earlier, VariantObjectBuilder object) {
        if (!earlier.add(key)) {
            throw DUPLICATE_KEY.error("An object in a VARIANT cannot have the key %s twice.", TextErrors.shown(key));
        }
        object.appendKey(key);
    }
}

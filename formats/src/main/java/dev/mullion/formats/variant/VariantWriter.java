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
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.variant.VariantEncoder.Primitive;
import java.math.BigDecimal;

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
            VariantEncoder encoder = new VariantEncoder();
            for (int row = 0; row < values.size(); row++) {
                if (!values.isNull(row)) {
                    int written = row;
                    encoder.encode(() -> write(values, written, type, encoder), out);
                }
                out.endRow();
            }
            return out.build(values.nulls());
        });
    }

    static void write(FlatVector values, int row, DataType type, VariantEncoder out) {
        if (values.isNull(row)) {
            out.writeNull();
            return;
        }
        switch (type) {
            case StructType struct -> writeStruct((StructVector) values, row, struct, out);
            case MapType map -> writeMap((ArrayVector) values, row, map, out);
            case ArrayType array -> {
                ArrayVector arrays = (ArrayVector) values;
                VariantEncoder.Container elements = out.start();
                for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1]; i++) {
                    out.element(elements);
                    write(arrays.elements(), i, array.element(), out);
                }
                out.endArray(elements);
            }
            case ScalarType scalar
            when scalar == ScalarType.VARIANT -> Variants.copy(Variants.get((BytesVector) values, row), out, 0);
            default -> writeScalar(requireNonNull(Values.get(values, row, type)), type, out);
        }
    }

    private static void writeScalar(Object value, DataType type, VariantEncoder out) {
        switch (value) {
            case Boolean truth -> out.writeBoolean(truth);
            case Integer date when type == ScalarType.DATE -> out.write(Primitive.DATE, date);
            case Long instant when type == ScalarType.TIMESTAMP -> out.write(Primitive.TIMESTAMP, instant);
            case Long local when type == ScalarType.TIMESTAMP_NTZ -> out.write(Primitive.TIMESTAMP_NTZ, local);
            case Double number
            when type == ScalarType.FLOAT -> out.write(Primitive.FLOAT, Float.floatToIntBits(number.floatValue()));
            case Double number -> out.writeDouble(number);
            case BigDecimal decimal -> out.writeDecimal(decimal);
            case Number whole when type.isIntegral() -> out.writeWhole(whole.longValue());
            case String text -> out.writeString(Bytes.of(text));
            case byte[] binary -> out.writeBinary(binary);
            default -> throw Variants.malformed();
        }
    }

    private static void writeStruct(StructVector structs, int row, StructType type, VariantEncoder out) {
        VariantEncoder.Container object = out.start();
        for (int i = 0; i < type.fields().size(); i++) {
            Field field = type.fields().get(i);
            writeKey(field.name(), object, out);
            write(structs.field(i), row, field.type(), out);
        }
        out.endObject(object);
    }

    private static void writeMap(ArrayVector maps, int row, MapType type, VariantEncoder out) {
        StructVector entries = (StructVector) maps.elements();
        VariantEncoder.Container object = out.start();
        for (int i = maps.offsets()[row]; i < maps.offsets()[row + 1]; i++) {
            writeKey(((BytesVector) entries.field(0)).get(i).toString(), object, out);
            write(entries.field(1), i, type.value(), out);
        }
        out.endObject(object);
    }

    private static void writeKey(String key, VariantEncoder.Container object, VariantEncoder out) {
        if (!out.field(object, key)) {
            throw DUPLICATE_KEY.error("An object in a VARIANT cannot have the key %s twice.", TextErrors.shown(key));
        }
    }
}

package dev.mullion.function.encoded;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.write.TimeWriter;
import java.util.Arrays;
import java.util.HexFormat;

/** The text of the fields of {@code to_csv}. It differs from a cast's in times, binary values and nested NULLs. */
final class CsvTexts {
    private CsvTexts() {}

    /** What to cast to first: the same shape, with strings wherever a cast gives the right text. */
    static DataType spelled(DataType type) {
        return switch (type) {
            case StructType struct ->
                new StructType(struct.fields().stream()
                        .map(field -> new Field(field.name(), spelled(field.type()), true))
                        .toList());
            case ArrayType array -> new ArrayType(spelled(array.element()), true);
            case MapType map -> new MapType(spelled(map.key()), spelled(map.value()), true);
            default -> type.isDatetime() || type == ScalarType.BINARY ? type : ScalarType.STRING;
        };
    }

    /** The text of values of a {@link #spelled} type. */
    static BytesVector of(FlatVector values, DataType type, FormatOptions options) {
        return switch (type) {
            case StructType struct -> structs((StructVector) values, struct, "{", ",", "}", options);
            case ArrayType array ->
                lists((ArrayVector) values, of(((ArrayVector) values).elements(), array.element(), options), "[", "]");
            case MapType map -> {
                StructVector entries = (StructVector) ((ArrayVector) values).elements();
                yield lists((ArrayVector) values, structs(entries, map.entry(), "", " ->", "", options), "{", "}");
            }
            default ->
                type == ScalarType.STRING
                        ? (BytesVector) values
                        : type == ScalarType.BINARY
                                ? binaries((BytesVector) values)
                                : new TimeWriter(type, options, false).print(values);
        };
    }

    private static BytesVector structs(
            StructVector values, StructType type, String open, String separator, String close, FormatOptions options) {
        BytesVector[] fields = new BytesVector[type.fields().size()];
        Arrays.setAll(fields, i -> of(values.field(i), type.fields().get(i).type(), options));
        BytesBuilder out = new BytesBuilder(values.size());
        for (int row = 0; row < values.size(); row++) {
            out.append(open);
            for (int i = 0; i < fields.length; i++) {
                append(i == 0 ? "" : separator, fields[i], row, out);
            }
            out.append(close);
            out.endRow();
        }
        return out.build(values.nulls());
    }

    private static BytesVector lists(ArrayVector values, BytesVector elements, String open, String close) {
        int[] offsets = values.offsets();
        BytesBuilder out = new BytesBuilder(values.size());
        for (int row = 0; row < values.size(); row++) {
            out.append(open);
            for (int i = offsets[row]; i < offsets[row + 1]; i++) {
                append(i == offsets[row] ? "" : ",", elements, i, out);
            }
            out.append(close);
            out.endRow();
        }
        return out.build(values.nulls());
    }

    /** A NULL leaves only its separator. */
    private static void append(String separator, BytesVector texts, int row, BytesBuilder out) {
        out.append(separator);
        if (!texts.isNull(row)) {
            out.append(separator.isEmpty() ? "" : " ");
            out.append(texts.get(row));
        }
    }

    private static BytesVector binaries(BytesVector values) {
        HexFormat hex = HexFormat.ofDelimiter(" ").withUpperCase();
        BytesBuilder out = new BytesBuilder(values.size());
        for (int row = 0; row < values.size(); row++) {
            out.append("[" + hex.formatHex(values.get(row).toArray()) + "]");
            out.endRow();
        }
        return out.build(values.nulls());
    }
}

package dev.mullion.formats.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.text.CalendarIntervals;
import dev.mullion.formats.text.SqlIntervals;
import dev.mullion.formats.write.TimeWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Chooses how each type is written. */
final class ValueWriters {
    private final FormatOptions options;
    private final boolean asciiOnly;
    private final boolean skipsNulls;
    private final boolean keepsMicros;

    ValueWriters(FormatOptions options, boolean asciiOnly, boolean keepsMicros) {
        this.keepsMicros = keepsMicros;
        this.options = options;
        this.asciiOnly = asciiOnly;
        skipsNulls = options.flag("ignoreNullFields", true);
    }

    ValueWriter of(DataType type) {
        return switch (type) {
            case ScalarType scalar -> ofScalar(scalar);
            case DecimalType decimal ->
                (values, row, json) -> json.writeNumber((BigDecimal) Values.get(values, row, decimal));
            case YearMonthType months ->
                (values, row, json) -> json.writeString(SqlIntervals.toText(intAt(values, row), months));
            case DayTimeType time ->
                (values, row, json) -> json.writeString(SqlIntervals.toText(longAt(values, row), time));
            case StructType struct -> ofStruct(struct);
            case ArrayType array -> ofArray(of(array.element()));
            case MapType map -> ofMap(map.key(), of(map.value()));
        };
    }

    private ValueWriter ofScalar(ScalarType type) {
        return switch (type) {
            case NULL -> (values, row, json) -> json.writeNull();
            case BOOLEAN -> (values, row, json) -> json.writeBoolean(((BooleanVector) values).values()[row]);
            case TINYINT, SMALLINT, INT -> (values, row, json) -> json.writeNumber(intAt(values, row));
            case BIGINT -> (values, row, json) -> json.writeNumber(longAt(values, row));
            case FLOAT -> (values, row, json) -> json.writeNumber((float) ((DoubleVector) values).values()[row]);
            case DOUBLE -> (values, row, json) -> json.writeNumber(((DoubleVector) values).values()[row]);
            case STRING -> this::writeText;
            case BINARY ->
                (values, row, json) ->
                        json.writeBinary(((BytesVector) values).get(row).toArray());
            case DATE, TIMESTAMP, TIMESTAMP_NTZ -> ofTime(type);
            case VARIANT -> VariantJson.writer(options.zone());
            case CALENDAR_INTERVAL ->
                (values, row, json) -> {
                    json.writeString(CalendarIntervals.unpack(((Int128Vector) values).get(row))
                            .toString());
                };
        };
    }

    private void writeText(FlatVector values, int row, JsonGenerator json) throws IOException {
        Bytes text = ((BytesVector) values).get(row);
        if (asciiOnly) {
            json.writeString(text.toString());
        } else {
            json.writeUTF8String(text.array(), text.start(), text.length());
        }
    }

    private ValueWriter ofTime(ScalarType type) {
        TimeWriter writer = new TimeWriter(type, options, keepsMicros);
        return (values, row, json) -> {
            byte[] text = new byte[writer.maxLength()];
            int length = writer.print(values, row, text, 0);
            json.writeUTF8String(text, 0, length);
        };
    }

    private ValueWriter ofStruct(StructType type) {
        SerializedString[] names =
                type.names().stream().map(SerializedString::new).toArray(SerializedString[]::new);
        ValueWriter[] writers = type.types().stream().map(this::of).toArray(ValueWriter[]::new);
        return (values, row, json) -> {
            json.writeStartObject();
            for (int i = 0; i < names.length; i++) {
                FlatVector field = ((StructVector) values).field(i);
                if (!skipsNulls || !field.isNull(row)) {
                    json.writeFieldName(names[i]);
                    writers[i].writeOrNull(field, row, json);
                }
            }
            json.writeEndObject();
        };
    }

    private static ValueWriter ofArray(ValueWriter element) {
        return (values, row, json) -> {
            ArrayVector arrays = (ArrayVector) values;
            json.writeStartArray();
            for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1]; i++) {
                element.writeOrNull(arrays.elements(), i, json);
            }
            json.writeEndArray();
        };
    }

    private static ValueWriter ofMap(DataType key, ValueWriter value) {
        return (values, row, json) -> {
            ArrayVector maps = (ArrayVector) values;
            StructVector entries = (StructVector) maps.elements();
            json.writeStartObject();
            for (int i = maps.offsets()[row]; i < maps.offsets()[row + 1]; i++) {
                json.writeFieldName(keyText(Values.get(entries.field(0), i, key), key));
                value.writeOrNull(entries.field(1), i, json);
            }
            json.writeEndObject();
        };
    }

    /** Spark names an entry by its key as it is stored, so a date is its number of days. */
    private static String keyText(@Nullable Object key, DataType type) {
        if (key instanceof List<?> parts) {
            StringJoiner text = new StringJoiner(",", "[", "]");
            for (int i = 0; i < parts.size(); i++) {
                text.add(keyText(
                        parts.get(i),
                        type instanceof StructType struct ? struct.types().get(i) : ((ArrayType) type).element()));
            }
            return text.toString();
        }
        if (key instanceof byte[] binary) {
            return Base64.getEncoder().encodeToString(binary);
        }
        return key instanceof Double number && type == ScalarType.FLOAT
                ? Float.toString(number.floatValue())
                : String.valueOf(key);
    }

    private static int intAt(FlatVector values, int row) {
        return ((IntVector) values).values()[row];
    }

    private static long longAt(FlatVector values, int row) {
        return ((LongVector) values).values()[row];
    }
}

package dev.mullion.cli.output;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.mullion.Result;
import dev.mullion.RunReport;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes each row as a JSON object on a line, with JSON's own numbers, booleans, arrays and objects. */
final class JsonLinesWriter implements ResultWriter {
    private static final Condition COLUMN_ALREADY_EXISTS = new Condition("COLUMN_ALREADY_EXISTS", "42711");

    private final OutputStream out;

    JsonLinesWriter(OutputStream out) {
        this.out = out;
    }

    @Override
    public RunReport write(Result result) throws IOException {
        ResultRows rows = new ResultRows(result);
        StructType schema = rows.schema();
        checkKeys(schema);
        try (JsonGenerator json = Json.generator(out)) {
            return rows.values(
                    JsonLinesWriter::withTextLeaves,
                    row -> {
                        writeObject(json, Arrays.asList(row), schema);
                        json.writeRaw('\n');
                    },
                    json);
        }
    }

    /** Most readers of JSON would silently keep only one of two values with the same key. */
    private static void checkKeys(StructType struct) {
        Set<String> seen = new HashSet<>();
        for (String name : struct.names()) {
            if (!seen.add(name)) {
                throw COLUMN_ALREADY_EXISTS
                        .error("A JSON object cannot hold two values named %s.", name)
                        .hint("Give one of them another name.");
            }
        }
    }

    /** The same shape with text at its ends, so that numbers and times read as they do in the other formats. */
    private static DataType withTextLeaves(DataType type) {
        return switch (type) {
            case ArrayType array -> new ArrayType(withTextLeaves(array.element()), true);
            case MapType map -> new MapType(ScalarType.STRING, withTextLeaves(map.value()), true);
            case StructType struct -> {
                checkKeys(struct);
                yield new StructType(struct.fields().stream()
                        .map(field -> new Field(field.name(), withTextLeaves(field.type()), true))
                        .toList());
            }
            default -> type == ScalarType.BOOLEAN || type == ScalarType.BINARY ? type : ScalarType.STRING;
        };
    }

    private static void writeValue(JsonGenerator json, @Nullable Object value, DataType type) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof String text) {
            // NaN and the infinities are no JSON numbers. They alone end in a letter.
            if (type.isNumeric() && Character.isDigit(text.charAt(text.length() - 1))) {
                json.writeNumber(text);
            } else {
                json.writeString(text);
            }
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else if (value instanceof byte[] binary) {
            json.writeBinary(binary);
        } else if (type instanceof ArrayType array) {
            writeArray(json, (List<?>) value, array);
        } else if (type instanceof MapType map) {
            writeMap(json, (List<?>) value, map);
        } else {
            writeObject(json, (List<?>) value, (StructType) type);
        }
    }

    private static void writeArray(JsonGenerator json, List<?> elements, ArrayType type) throws IOException {
        json.writeStartArray();
        for (Object element : elements) {
            writeValue(json, element, type.element());
        }
        json.writeEndArray();
    }

    private static void writeMap(JsonGenerator json, List<?> entries, MapType type) throws IOException {
        json.writeStartObject();
        for (Object entry : entries) {
            List<?> pair = (List<?>) entry;
            json.writeFieldName(String.valueOf(pair.getFirst()));
            writeValue(json, pair.getLast(), type.value());
        }
        json.writeEndObject();
    }

    private static void writeObject(JsonGenerator json, List<?> values, StructType type) throws IOException {
        json.writeStartObject();
        for (int i = 0; i < values.size(); i++) {
            Field field = type.fields().get(i);
            json.writeFieldName(field.name());
            writeValue(json, values.get(i), field.type());
        }
        json.writeEndObject();
    }
}

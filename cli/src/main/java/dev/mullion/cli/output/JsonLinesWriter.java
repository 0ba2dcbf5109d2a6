package dev.mullion.cli.output;

import dev.mullion.Result;
import dev.mullion.RunReport;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.json.JsonEncoder;
import dev.mullion.formats.json.JsonOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Writes each row as a JSON object on a line, with JSON's own numbers, booleans, arrays and objects. */
final class JsonLinesWriter implements ResultWriter {
    private final OutputStream out;

    JsonLinesWriter(OutputStream out) {
        this.out = out;
    }

    @Override
    public RunReport write(Result result) throws IOException {
        ResultRows rows = new ResultRows(result);
        JsonEncoder encoder = new JsonEncoder(
                withTextLeaves(rows.schema()), JsonOptions.of(Map.of("ignoreNullFields", "false"), Settings.DEFAULTS));
        RunReport report = rows.batches(
                JsonLinesWriter::withTextLeaves, batch -> ResultRows.writeLines(encoder.encodeLines(batch), out), out);
        out.flush();
        return report;
    }

    /** Most readers of JSON would silently keep only one of two values with the same key. */
    private static void checkKeys(StructType struct) {
        Set<String> seen = new HashSet<>();
        for (String name : struct.names()) {
            if (!seen.add(name)) {
                throw Condition.COLUMN_ALREADY_EXISTS
                        .error("A JSON object cannot hold two values named %s.", name)
                        .hint("Give one of them another name.");
            }
        }
    }

    /** The same shape with text for what JSON has no type for, so that times read as they do in the other formats. */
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
            default ->
                type.isNumeric() || type == ScalarType.BOOLEAN || type == ScalarType.BINARY ? type : ScalarType.STRING;
        };
    }
}

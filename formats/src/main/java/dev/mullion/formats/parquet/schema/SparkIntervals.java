package dev.mullion.formats.parquet.schema;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.IntervalField;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.formats.parquet.page.ParquetFault;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spark stores intervals as bare integers, and only its own JSON schema in the footer tells them apart. */
final class SparkIntervals {
    private static final Set<String> TYPE_KEYS = Set.of("type", "elementType", "keyType", "valueType", "sqlType");
    private static final Set<String> CONTAINERS = Set.of("struct", "array", "map", "udt");

    private SparkIntervals() {}

    /** The JSON names its simple types in the order of the file's columns. */
    static Map<Integer, DataType> byColumn(String schema, int columnCount, Map<Integer, Integer> variantWidths) {
        Map<Integer, DataType> intervals = new HashMap<>();
        int column = 0;
        try (JsonParser json = new JsonFactory().createParser(schema)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                String key = Objects.toString(json.currentName(), "");
                if (token == JsonToken.START_OBJECT && key.equals("metadata")) {
                    json.skipChildren();
                } else if (token == JsonToken.VALUE_STRING
                        && TYPE_KEYS.contains(key)
                        && !CONTAINERS.contains(json.getText())) {
                    DataType interval = intervalNamed(json.getText());
                    if (interval != null) {
                        intervals.put(column, interval);
                    }
                    column += variantWidths.getOrDefault(column, 1);
                }
            }
        } catch (IOException malformed) {
            throw ParquetFault.corrupt("Spark's schema in its footer is not JSON");
        }
        if (!intervals.isEmpty() && column != columnCount) {
            throw ParquetFault.unsupported("a Spark schema with intervals that differs from the file's columns");
        }
        return intervals;
    }

    private static @Nullable DataType intervalNamed(String name) {
        for (IntervalField start : IntervalField.values()) {
            for (IntervalField end : IntervalField.values()) {
                boolean inMonths = start.compareTo(IntervalField.DAY) < 0;
                DataType type = inMonths ? new YearMonthType(start, end) : new DayTimeType(start, end);
                if (type.simpleName().equals(name)) {
                    return type;
                }
            }
        }
        return null;
    }
}

package dev.mullion.formats.parquet.write;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.StructType;
import java.util.stream.Collectors;

/** The JSON form of a type that Spark keeps in a footer, with all parts nullable as the file has them. */
final class SparkSchema {
    private SparkSchema() {}

    static String json(DataType type) {
        return switch (type) {
            case StructType struct ->
                struct.fields().stream()
                        .map(field -> "{\"name\":" + quoted(field.name()) + ",\"type\":" + json(field.type())
                                + ",\"nullable\":true,\"metadata\":{}}")
                        .collect(Collectors.joining(",", "{\"type\":\"struct\",\"fields\":[", "]}"));
            case ArrayType array ->
                "{\"type\":\"array\",\"elementType\":" + json(array.element()) + ",\"containsNull\":true}";
            case MapType map ->
                "{\"type\":\"map\",\"keyType\":" + json(map.key()) + ",\"valueType\":" + json(map.value())
                        + ",\"valueContainsNull\":true}";
            default ->
                quoted(
                        switch (type.simpleName()) {
                            case "tinyint" -> "byte";
                            case "smallint" -> "short";
                            case "int" -> "integer";
                            case "bigint" -> "long";
                            default -> type.simpleName();
                        });
        };
    }

    private static String quoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }
}

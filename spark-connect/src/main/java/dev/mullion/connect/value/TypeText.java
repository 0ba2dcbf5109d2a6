package dev.mullion.connect.value;

import dev.mullion.columns.type.StructType;
import java.util.List;
import java.util.Map;
import org.apache.spark.connect.proto.DataType;
import org.apache.spark.connect.proto.DataType.StructField;
import org.jspecify.annotations.Nullable;

/** Reads the types that a client sends as text. */
public final class TypeText {
    private TypeText() {}

    public static StructType schema(String text) {
        return Types.readSchema(parse(text));
    }

    /** A type in SQL, a list of columns, or the JSON of {@code schema.json()}. */
    public static DataType parse(String text) {
        return fromJson(text.strip().matches("(?s)[{\"].*") ? Json.read(text) : text);
    }

    private static DataType fromJson(@Nullable Object json) {
        DataType.Builder type = DataType.newBuilder();
        if (!(json instanceof Map<?, ?> parts)) {
            type.getUnparsedBuilder().setDataTypeString(String.valueOf(json));
        } else if ("array".equals(parts.get("type"))) {
            type.getArrayBuilder()
                    .setElementType(fromJson(parts.get("elementType")))
                    .setContainsNull(!Boolean.FALSE.equals(parts.get("containsNull")));
        } else if ("map".equals(parts.get("type"))) {
            type.getMapBuilder()
                    .setKeyType(fromJson(parts.get("keyType")))
                    .setValueType(fromJson(parts.get("valueType")))
                    .setValueContainsNull(!Boolean.FALSE.equals(parts.get("valueContainsNull")));
        } else if (parts.get("fields") instanceof List<?> fields) {
            type.getStructBuilder()
                    .addAllFields(fields.stream()
                            .map(field -> fieldFromJson((Map<?, ?>) field))
                            .toList());
        } else {
            throw Refusals.unsupported("The type '" + parts.get("type") + "'");
        }
        return type.build();
    }

    private static StructField fieldFromJson(Map<?, ?> json) {
        StructField.Builder field = StructField.newBuilder()
                .setName(String.valueOf(json.get("name")))
                .setDataType(fromJson(json.get("type")))
                .setNullable(!Boolean.FALSE.equals(json.get("nullable")));
        if (json.get("metadata") instanceof Map<?, ?> metadata && !metadata.isEmpty()) {
            if (metadata.containsKey("__COLLATIONS")) {
                throw Refusals.unsupported("The collation of " + field.getName());
            }
            field.setMetadata(Json.write(metadata));
        }
        return field.build();
    }
}

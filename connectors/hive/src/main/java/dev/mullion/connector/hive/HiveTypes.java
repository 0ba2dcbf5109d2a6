package dev.mullion.connector.hive;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import java.util.List;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Translates between Hive's types and the engine's. */
public final class HiveTypes {
    /** Hive spells these as Spark does. */
    private static final List<ScalarType> SHARED = List.of(
            ScalarType.NULL,
            ScalarType.BOOLEAN,
            ScalarType.TINYINT,
            ScalarType.SMALLINT,
            ScalarType.INT,
            ScalarType.BIGINT,
            ScalarType.FLOAT,
            ScalarType.DOUBLE,
            ScalarType.STRING,
            ScalarType.BINARY,
            ScalarType.DATE,
            ScalarType.TIMESTAMP);

    private HiveTypes() {}

    public static DataType fromHive(TypeInfo type) {
        return switch (type) {
            case DecimalTypeInfo decimal -> new DecimalType(decimal.precision(), decimal.scale());
            case BaseCharTypeInfo text -> ScalarType.STRING;
            case ListTypeInfo list -> new ArrayType(fromHive(list.getListElementTypeInfo()), true);
            case MapTypeInfo map ->
                new MapType(fromHive(map.getMapKeyTypeInfo()), fromHive(map.getMapValueTypeInfo()), true);
            case StructTypeInfo struct ->
                new StructType(struct.getAllStructFieldNames().stream()
                        .map(name -> new Field(name, fromHive(struct.getStructFieldTypeInfo(name)), true))
                        .toList());
            default ->
                SHARED.stream()
                        .filter(scalar -> scalar.simpleName().equals(type.getTypeName()))
                        .findFirst()
                        .orElseThrow(() -> Condition.UNSUPPORTED_FEATURE.error(
                                "Hive's type %s is not supported.", type.getTypeName()));
        };
    }

    public static TypeInfo toHive(DataType type) {
        return switch (type) {
            case DecimalType decimal -> TypeInfoFactory.getDecimalTypeInfo(decimal.precision(), decimal.scale());
            case ArrayType array -> TypeInfoFactory.getListTypeInfo(toHive(array.element()));
            case MapType map -> TypeInfoFactory.getMapTypeInfo(toHive(map.key()), toHive(map.value()));
            case StructType struct ->
                TypeInfoFactory.getStructTypeInfo(
                        struct.names(),
                        struct.types().stream().map(HiveTypes::toHive).toList());
            case ScalarType scalar
            when SHARED.contains(scalar) -> TypeInfoFactory.getPrimitiveTypeInfo(scalar.simpleName());
            default -> throw Condition.UNSUPPORTED_FEATURE.error("Hive has no type %s.", type.sql());
        };
    }

    /** Whether Hive can read a column of the type. It has no way to quote the name of a nested field. */
    public static boolean isStorable(DataType type) {
        return switch (type) {
            case ArrayType array -> isStorable(array.element());
            case MapType map -> isStorable(map.key()) && isStorable(map.value());
            case StructType struct ->
                !struct.fields().isEmpty()
                        && struct.fields().stream()
                                .allMatch(
                                        field -> field.name().matches("[\\p{L}\\p{Nd}_]+") && isStorable(field.type()));
            case ScalarType scalar -> scalar != ScalarType.NULL && SHARED.contains(scalar);
            default -> type instanceof DecimalType;
        };
    }
}

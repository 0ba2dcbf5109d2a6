package dev.mullion.connector.hive.udf;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.time.Micros;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Converts between Hive's objects and the values of {@link dev.mullion.columns.vector.Values}. */
final class HiveValues {
    private HiveValues() {}

    /** The object that Hive's standard Java inspector of the type expects. */
    static @Nullable Object toHive(@Nullable Object value, DataType type) {
        if (value == null) {
            return null;
        }
        return switch (type) {
            case ScalarType scalar ->
                switch (scalar) {
                    case TINYINT -> ((Integer) value).byteValue();
                    case SMALLINT -> ((Integer) value).shortValue();
                    case FLOAT -> ((Double) value).floatValue();
                    case DATE -> Date.valueOf(LocalDate.ofEpochDay((Integer) value));
                    case TIMESTAMP -> Timestamp.from(Micros.toInstant((Long) value));
                    default -> value;
                };
            case ArrayType array -> {
                List<@Nullable Object> elements = new ArrayList<>();
                ((List<?>) value).forEach(element -> elements.add(toHive(element, array.element())));
                yield elements;
            }
            case MapType map -> {
                Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
                for (Object entry : (List<?>) value) {
                    List<?> pair = (List<?>) entry;
                    entries.put(toHive(pair.getFirst(), map.key()), toHive(pair.getLast(), map.value()));
                }
                yield entries;
            }
            case StructType struct -> {
                List<@Nullable Object> fields = new ArrayList<>();
                ((List<?>) value)
                        .forEach(field -> fields.add(
                                toHive(field, struct.fields().get(fields.size()).type())));
                yield fields;
            }
            default -> HiveDecimal.create((BigDecimal) value);
        };
    }

    /** A copy, since a function may give the same object for every row. */
    static @Nullable Object fromHive(@Nullable Object value, ObjectInspector inspector, DataType type) {
        if (value == null || type == ScalarType.NULL) {
            return null;
        }
        if (inspector instanceof PrimitiveObjectInspector primitive) {
            return fromJava(primitive.getPrimitiveJavaObject(value), type);
        }
        if (inspector instanceof ListObjectInspector list) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (Object element : list.getList(value)) {
                elements.add(fromHive(element, list.getListElementObjectInspector(), ((ArrayType) type).element()));
            }
            return elements;
        }
        return inspector instanceof MapObjectInspector map
                ? entries(value, map, (MapType) type)
                : fields(value, (StructObjectInspector) inspector, (StructType) type);
    }

    private static List<List<@Nullable Object>> entries(Object value, MapObjectInspector map, MapType type) {
        List<List<@Nullable Object>> entries = new ArrayList<>();
        for (Map.Entry<?, ?> entry : map.getMap(value).entrySet()) {
            Object key = fromHive(entry.getKey(), map.getMapKeyObjectInspector(), type.key());
            if (key == null) {
                throw new IllegalArgumentException("it gave a map with a null key");
            }
            entries.add(Arrays.<@Nullable Object>asList(
                    key, fromHive(entry.getValue(), map.getMapValueObjectInspector(), type.value())));
        }
        return entries;
    }

    private static List<@Nullable Object> fields(Object value, StructObjectInspector struct, StructType type) {
        List<@Nullable Object> fields = new ArrayList<>();
        for (StructField field : struct.getAllStructFieldRefs()) {
            fields.add(fromHive(
                    struct.getStructFieldData(value, field),
                    field.getFieldObjectInspector(),
                    type.fields().get(fields.size()).type()));
        }
        return fields;
    }

    private static @Nullable Object fromJava(@Nullable Object value, DataType type) {
        if (value == null) {
            return null;
        }
        if (type instanceof DecimalType decimal) {
            // Hive's inspector has made NULL of a value with too many digits.
            return ((HiveDecimal) value).bigDecimalValue().setScale(decimal.scale(), RoundingMode.HALF_UP);
        }
        return switch ((ScalarType) type) {
            case TINYINT, SMALLINT -> ((Number) value).intValue();
            case FLOAT -> ((Number) value).doubleValue();
            case STRING -> value.toString();
            case BINARY -> ((byte[]) value).clone();
            case DATE -> Math.toIntExact(((Date) value).toLocalDate().toEpochDay());
            case TIMESTAMP -> Micros.of(((Timestamp) value).toInstant());
            default -> value;
        };
    }
}

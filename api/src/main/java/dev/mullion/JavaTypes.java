package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.time.interval.CalendarInterval;
import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the SQL type of a Java class, or of Java values. */
final class JavaTypes {
    private static final Condition NO_TYPE = new Condition("ENCODER_NOT_FOUND", "42704");
    private static final Condition MIXED_TYPES = new Condition("CANNOT_MERGE_TYPE", "42825");
    private static final Map<Class<?>, DataType> LEAVES = Map.ofEntries(
            Map.entry(Boolean.class, ScalarType.BOOLEAN),
            Map.entry(Byte.class, ScalarType.TINYINT),
            Map.entry(Short.class, ScalarType.SMALLINT),
            Map.entry(Integer.class, ScalarType.INT),
            Map.entry(Long.class, ScalarType.BIGINT),
            Map.entry(Float.class, ScalarType.FLOAT),
            Map.entry(Double.class, ScalarType.DOUBLE),
            Map.entry(BigDecimal.class, new DecimalType(38, 18)),
            Map.entry(BigInteger.class, new DecimalType(38, 0)),
            Map.entry(Character.class, ScalarType.STRING),
            Map.entry(String.class, ScalarType.STRING),
            Map.entry(byte[].class, ScalarType.BINARY),
            Map.entry(LocalDate.class, ScalarType.DATE),
            Map.entry(java.sql.Date.class, ScalarType.DATE),
            Map.entry(Instant.class, ScalarType.TIMESTAMP),
            Map.entry(java.sql.Timestamp.class, ScalarType.TIMESTAMP),
            Map.entry(OffsetDateTime.class, ScalarType.TIMESTAMP),
            Map.entry(ZonedDateTime.class, ScalarType.TIMESTAMP),
            Map.entry(LocalDateTime.class, ScalarType.TIMESTAMP_NTZ),
            Map.entry(Period.class, YearMonthType.YEAR_TO_MONTH),
            Map.entry(Duration.class, DayTimeType.DAY_TO_SECOND),
            Map.entry(VariantVal.class, ScalarType.VARIANT),
            Map.entry(CalendarInterval.class, ScalarType.CALENDAR_INTERVAL));

    private JavaTypes() {}

    /** Whether the class holds one SQL value that has no parts. */
    static boolean isLeaf(Class<?> type) {
        return Enum.class.isAssignableFrom(type) || LEAVES.containsKey(boxed(type));
    }

    static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    static Class<?> raw(Type type) {
        return switch (type) {
            case Class<?> plain -> plain;
            case ParameterizedType generic -> raw(generic.getRawType());
            case GenericArrayType array -> raw(array.getGenericComponentType()).arrayType();
            case WildcardType wildcard -> raw(wildcard.getUpperBounds()[0]);
            default -> Object.class;
        };
    }

    /** The element type of an array, or a type argument of a collection or a map. */
    static Type part(Type type, int index) {
        return switch (type) {
            case ParameterizedType generic -> generic.getActualTypeArguments()[index];
            case GenericArrayType array -> array.getGenericComponentType();
            default -> raw(type).isArray() ? raw(type).getComponentType() : Object.class;
        };
    }

    static DataType of(Type type) {
        return of(type, Set.of());
    }

    private static DataType of(Type type, Set<Class<?>> enclosing) {
        Class<?> raw = raw(type);
        if (isLeaf(raw)) {
            return LEAVES.getOrDefault(boxed(raw), ScalarType.STRING);
        }
        if (raw.isArray() || Collection.class.isAssignableFrom(raw)) {
            return new ArrayType(
                    of(part(type, 0), enclosing), !raw(part(type, 0)).isPrimitive());
        }
        if (Map.class.isAssignableFrom(raw)) {
            return new MapType(of(part(type, 0), enclosing), of(part(type, 1), enclosing), true);
        }
        Set<Class<?>> inside = new HashSet<>(enclosing);
        if (!inside.add(raw)) {
            throw NO_TYPE.error("%s contains itself, so it has no SQL type.", raw.getName());
        }
        return new StructType(propertiesOf(raw).stream()
                .map(property -> new Field(
                        property.name(),
                        of(property.type(), inside),
                        !raw(property.type()).isPrimitive()))
                .toList());
    }

    private static List<ClassShape.Property> propertiesOf(Class<?> type) {
        List<ClassShape.Property> properties = ClassShape.of(type).properties();
        if (properties.isEmpty()) {
            throw NO_TYPE.error("%s has no SQL type.", type.getName())
                    .hint("Use a record, a bean, a collection or a map of known types, or give a schema.");
        }
        return properties;
    }

    /** The columns of rows that are maps, records, beans, {@link Row}s or single values. */
    static StructType ofRows(List<?> rows) {
        if (rows.isEmpty()) {
            throw new Condition("CANNOT_INFER_EMPTY_SCHEMA", "42KD9")
                    .error("There are no rows to take the columns from. Give a schema.");
        }
        Object first = rows.getFirst();
        if (first instanceof Map<?, ?>) {
            Map<String, List<@Nullable Object>> columns = new TreeMap<>();
            for (Object row : rows) {
                ((Map<?, ?>) row)
                        .forEach((key, value) -> columns.computeIfAbsent(String.valueOf(key), name -> new ArrayList<>())
                                .add(value));
            }
            return struct(columns);
        }
        return asRow(ofValues(rows));
    }

    static StructType ofRows(Class<?> type) {
        return asRow(of(type));
    }

    private static StructType asRow(DataType type) {
        return type instanceof StructType struct ? struct : new StructType(List.of(new Field("value", type, true)));
    }

    /** The one type that holds all the values. Whole numbers widen to each other and to DOUBLE. */
    static DataType ofValues(Collection<?> all) {
        List<?> values = all.stream().filter(Objects::nonNull).toList();
        if (values.isEmpty()) {
            return ScalarType.NULL;
        }
        if (values.stream().allMatch(Map.class::isInstance)) {
            return new MapType(
                    ofParts(values, map -> ((Map<?, ?>) map).keySet()),
                    ofParts(values, map -> ((Map<?, ?>) map).values()),
                    true);
        }
        if (values.stream().allMatch(value -> !isLeaf(value.getClass()) && JavaObjects.elementsOf(value) != null)) {
            return new ArrayType(ofParts(values, each -> Objects.requireNonNull(JavaObjects.elementsOf(each))), true);
        }
        if (values.getFirst() instanceof Row row && row.schema() != null) {
            return row.schema();
        }
        Class<?> first = values.getFirst().getClass();
        if (first == Row.class || (!isLeaf(first) && first.getTypeParameters().length > 0)) {
            return ofFields(values);
        }
        return values.stream()
                .map(Object::getClass)
                .distinct()
                .map(JavaTypes::of)
                .reduce(JavaTypes::wider)
                .orElseThrow();
    }

    private static DataType ofParts(List<?> values, Function<Object, Collection<?>> parts) {
        return ofValues(
                values.stream().flatMap(value -> parts.apply(value).stream()).toList());
    }

    /** For rows without names, and generic classes such as tuples, whose declarations do not give the types. */
    private static StructType ofFields(List<?> values) {
        Map<String, List<@Nullable Object>> columns = new LinkedHashMap<>();
        BiConsumer<String, @Nullable Object> add = (name, value) ->
                columns.computeIfAbsent(name, first -> new ArrayList<>()).add(value);
        for (Object value : values) {
            if (value instanceof Row row) {
                IntStream.range(0, row.size()).forEach(i -> add.accept("_" + (i + 1), row.get(i)));
            } else {
                propertiesOf(value.getClass()).forEach(property -> add.accept(property.name(), property.get(value)));
            }
        }
        return struct(columns);
    }

    private static StructType struct(Map<String, List<@Nullable Object>> columns) {
        List<Field> fields = new ArrayList<>();
        columns.forEach((name, values) -> {
            try {
                fields.add(new Field(name, ofValues(values), true));
            } catch (MullionException invalid) {
                throw invalid.condition().error("In %s: %s", name, invalid.reason());
            }
        });
        return new StructType(fields);
    }

    private static DataType wider(DataType first, DataType second) {
        if (first.equals(second)) {
            return first;
        }
        if (first instanceof ScalarType a && second instanceof ScalarType b && a.isNumeric() && b.isNumeric()) {
            return a.isIntegral() && b.isIntegral() ? Collections.max(List.of(a, b)) : ScalarType.DOUBLE;
        }
        throw MIXED_TYPES.error("The values mix the types %s and %s.", first.sql(), second.sql());
    }
}

package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes the user's own objects apart, and builds them from the values that a {@link Row} holds. */
final class JavaObjects {
    private JavaObjects() {}

    /** The elements of a collection or an array, or null for anything else. */
    static @Nullable Collection<?> elementsOf(Object value) {
        if (value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> Array.get(value, i))
                    .toList();
        }
        return value instanceof Collection<?> elements ? elements : null;
    }

    /** A row or a list gives its values by position, and a map, a record or a bean by name. */
    static List<?> fieldsOf(Object value, StructType type) {
        if (value instanceof Row row) {
            return row.toList();
        }
        if (value instanceof Map<?, ?> map) {
            return type.fields().stream().map(field -> map.get(field.name())).toList();
        }
        if (JavaTypes.isLeaf(value.getClass())) {
            return List.of(value);
        }
        Collection<?> elements = elementsOf(value);
        if (elements != null) {
            return new ArrayList<>(elements);
        }
        List<ClassShape.Property> properties = ClassShape.of(value.getClass()).properties();
        List<@Nullable Object> fields = new ArrayList<>();
        for (Field field : type.fields()) {
            int same = fields.size();
            boolean inPlace =
                    same < properties.size() && properties.get(same).name().equals(field.name());
            int index = inPlace
                    ? same
                    : indexOf(
                            field.name(),
                            properties.stream().map(ClassShape.Property::name).toList());
            fields.add(properties.get(index).get(value));
        }
        return fields;
    }

    /** What turns rows of the schema into records or beans, or a row's only column into a single value. */
    static <T> Function<Row, T> builder(StructType schema, Class<T> type) {
        boolean isSingle = JavaTypes.isLeaf(type) || type.isArray() || Collection.class.isAssignableFrom(type);
        if (isSingle && schema.fields().size() != 1) {
            throw JavaValues.INVALID_TYPE.error("A %s takes one column, not %s.", type.getSimpleName(), schema.names());
        }
        Function<Row, @Nullable Object> single = row -> convert(row.get(0), type);
        Object build = type == Row.class ? Function.identity() : isSingle ? (Object) single : fromFields(schema, type);
        @SuppressWarnings({"unchecked", "NullAway"}) // The class may be a primitive's, and a single value may be null.
        Function<Row, T> typed = (Function<Row, T>) build;
        return typed;
    }

    private static Function<Row, Object> fromFields(StructType schema, Class<?> type) {
        ClassShape shape = ClassShape.of(type);
        List<ClassShape.Property> properties = shape.writable();
        if (properties.isEmpty()) {
            throw JavaValues.INVALID_TYPE.error(
                    "%s is not a record, and has neither setters nor public fields.", type.getName());
        }
        int[] positions = properties.stream()
                .mapToInt(property -> indexOf(property.name(), schema.names()))
                .toArray();
        Function<@Nullable Object[], Object> creator = shape.creator();
        return row -> {
            @Nullable Object[] values = new Object[positions.length];
            for (int i = 0; i < values.length; i++) {
                try {
                    values[i] = convert(row.get(positions[i]), properties.get(i).type());
                } catch (MullionException invalid) {
                    throw invalid.condition()
                            .error(
                                    "In %s.%s: %s",
                                    type.getSimpleName(), properties.get(i).name(), invalid.reason());
                }
            }
            return creator.apply(values);
        };
    }

    /** An exact name comes before one that differs in letter case or underscores. */
    private static int indexOf(String name, List<String> names) {
        UnaryOperator<String> plain = text -> text.replace("_", "").toLowerCase(Locale.ROOT);
        int index = names.contains(name)
                ? names.indexOf(name)
                : names.stream().map(plain).toList().indexOf(plain.apply(name));
        if (index < 0) {
            throw new Condition("UNRESOLVED_COLUMN.WITH_SUGGESTION", "42703")
                    .error("There is no %s among %s.", name, names);
        }
        return index;
    }

    /** The value as an instance of {@code target}. A whole number must keep its value. */
    static @Nullable Object convert(@Nullable Object value, Type target) {
        Class<?> raw = JavaTypes.raw(target);
        if (value == null) {
            if (raw.isPrimitive()) {
                throw JavaValues.NOT_NULL.error("NULL does not fit the primitive type %s.", raw.getName());
            }
            return null;
        }
        Object converted;
        try {
            converted = raw == Object.class ? value : nonNull(value, JavaTypes.boxed(raw), target);
        } catch (ArithmeticException | IllegalArgumentException outOfRange) {
            throw JavaValues.INVALID_TYPE.error("%s does not fit the class %s.", value, raw.getSimpleName());
        }
        if (!JavaTypes.boxed(raw).isInstance(converted)) {
            throw JavaValues.INVALID_TYPE.error(
                    "A %s cannot be read as a %s.", value.getClass().getSimpleName(), raw.getSimpleName());
        }
        return converted;
    }

    private static Object nonNull(Object value, Class<?> raw, Type target) {
        return switch (value) {
            case List<?> list -> collection(list, raw, JavaTypes.part(target, 0));
            case Map<?, ?> map -> {
                Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
                map.forEach((key, each) ->
                        entries.put(convert(key, JavaTypes.part(target, 0)), convert(each, JavaTypes.part(target, 1))));
                yield entries;
            }
            case Row row
            when raw != Row.class && row.schema() != null ->
                fromFields(row.schema(), raw).apply(row);
            case Number number when !raw.isInstance(number) -> number(number, raw);
            case String text
            when raw.isEnum() ->
                Arrays.stream(raw.getEnumConstants())
                        .filter(constant -> ((Enum<?>) constant).name().equals(text))
                        .findFirst()
                        .orElseThrow(IllegalArgumentException::new);
            case String text when raw == Character.class && text.length() == 1 -> text.charAt(0);
            case LocalDate date when raw == java.sql.Date.class -> java.sql.Date.valueOf(date);
            case LocalDateTime time when raw == java.sql.Timestamp.class -> java.sql.Timestamp.valueOf(time);
            case Instant instant when raw == java.sql.Timestamp.class -> java.sql.Timestamp.from(instant);
            case Instant instant when raw == OffsetDateTime.class -> instant.atOffset(ZoneOffset.UTC);
            case Instant instant when raw == ZonedDateTime.class -> instant.atZone(ZoneOffset.UTC);
            default -> value;
        };
    }

    private static Object collection(List<?> list, Class<?> raw, Type element) {
        List<@Nullable Object> elements = new ArrayList<>(list.size());
        list.forEach(each -> elements.add(convert(each, element)));
        if (!raw.isArray()) {
            return raw.isInstance(elements) ? elements : new LinkedHashSet<>(elements);
        }
        Object array = Array.newInstance(raw.getComponentType(), elements.size());
        for (int i = 0; i < elements.size(); i++) {
            Array.set(array, i, elements.get(i));
        }
        return array;
    }

    private static Object number(Number number, Class<?> raw) {
        return switch (raw.getName()) {
            case "java.lang.Double" -> (Object) number.doubleValue();
            case "java.lang.Float" -> (Object) number.floatValue();
            case "java.lang.Long" -> (Object) JavaValues.exact(number).longValueExact();
            case "java.lang.Integer" -> (Object) JavaValues.exact(number).intValueExact();
            case "java.lang.Short" -> (Object) JavaValues.exact(number).shortValueExact();
            case "java.lang.Byte" -> (Object) JavaValues.exact(number).byteValueExact();
            case "java.math.BigInteger" -> JavaValues.exact(number).toBigIntegerExact();
            case "java.math.BigDecimal" -> JavaValues.exact(number);
            default -> number;
        };
    }
}

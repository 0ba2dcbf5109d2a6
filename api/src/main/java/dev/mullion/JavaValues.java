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
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Int128;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.text.CalendarIntervals;
import dev.mullion.time.Micros;
import dev.mullion.time.interval.CalendarInterval;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between the values that a {@link Row} holds and the stored ones of {@link Values}. */
final class JavaValues {
    static final Condition INVALID_TYPE = new Condition("INVALID_EXTERNAL_TYPE", "42K0N");
    static final Condition NOT_NULL = new Condition("NOT_NULL_ASSERT_VIOLATION", "42000");

    private JavaValues() {}

    static List<Row> rows(Batch batch, StructType schema) {
        List<Row> rows = new ArrayList<>(batch.size());
        List<DataType> types = schema.types();
        for (int row = 0; row < batch.size(); row++) {
            @Nullable Object[] values = new Object[types.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = get(batch.column(i), row, types.get(i));
            }
            rows.add(new Row(schema, values));
        }
        return rows;
    }

    static @Nullable Object get(Vector vector, int row, DataType type) {
        return toJava(Values.get(vector, row, type), type);
    }

    /** The rows may be anything that {@link #toStored} takes for a struct. {@code before} rows came earlier. */
    static Batch batch(List<?> rows, StructType schema, long before) {
        List<@Nullable Object> stored = new ArrayList<>(rows.size());
        for (Object row : rows) {
            try {
                stored.add(toStored(row, schema, false));
            } catch (MullionException invalid) {
                throw invalid.condition().error("Row %d: %s", before + stored.size() + 1, invalid.reason());
            }
        }
        StructVector columns = (StructVector) Values.toVector(schema, stored);
        return new Batch(rows.size(), columns.fields().toArray(new Vector[0]));
    }

    static @Nullable Object toJava(@Nullable Object stored, DataType type) {
        if (stored == null) {
            return null;
        }
        return switch (type) {
            case ScalarType scalar -> scalarToJava(stored, scalar);
            case DecimalType decimal -> stored;
            case YearMonthType months -> Period.ofMonths((Integer) stored).normalized();
            case DayTimeType micros -> Duration.of((Long) stored, java.time.temporal.ChronoUnit.MICROS);
            case ArrayType array ->
                ((List<?>) stored)
                        .stream().map(each -> toJava(each, array.element())).toList();
            case MapType map -> {
                Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
                for (Object entry : (List<?>) stored) {
                    List<?> pair = (List<?>) entry;
                    entries.put(toJava(pair.getFirst(), map.key()), toJava(pair.getLast(), map.value()));
                }
                yield entries;
            }
            case StructType struct -> {
                @Nullable Object[] fields = ((List<?>) stored).toArray();
                for (int i = 0; i < fields.length; i++) {
                    fields[i] = toJava(fields[i], struct.fields().get(i).type());
                }
                yield new Row(struct, fields);
            }
        };
    }

    private static Object scalarToJava(Object stored, ScalarType type) {
        return switch (type) {
            case NULL, BOOLEAN, INT, BIGINT, DOUBLE, STRING, BINARY -> stored;
            case TINYINT -> ((Integer) stored).byteValue();
            case SMALLINT -> ((Integer) stored).shortValue();
            case FLOAT -> ((Double) stored).floatValue();
            case DATE -> LocalDate.ofEpochDay((Integer) stored);
            case TIMESTAMP -> Micros.toInstant((Long) stored);
            case TIMESTAMP_NTZ -> LocalDateTime.ofInstant(Micros.toInstant((Long) stored), ZoneOffset.UTC);
            case VARIANT -> new VariantVal((byte[]) stored);
            case CALENDAR_INTERVAL -> CalendarIntervals.unpack((Int128) stored);
        };
    }

    /** Takes any Java value that holds the type's value exactly, apart from digits beyond its scale or precision. */
    static @Nullable Object toStored(@Nullable Object value, DataType type, boolean nullable) {
        if (value == null) {
            if (!nullable) {
                throw NOT_NULL.error("null where the type %s allows none.", type.sql());
            }
            return null;
        }
        try {
            Object stored = switch (type) {
                case ScalarType scalar -> scalarToStored(value, scalar);
                case DecimalType decimal -> value instanceof Number number ? decimal(number, decimal) : null;
                case YearMonthType months ->
                    value instanceof Period period && period.equals(period.withDays(0))
                            ? (Object) Math.toIntExact(period.toTotalMonths())
                            : null;
                case DayTimeType micros ->
                    value instanceof Duration length ? (Object) Micros.of(Instant.EPOCH.plus(length)) : null;
                case ArrayType array -> elements(value, array);
                case MapType map -> value instanceof Map<?, ?> entries ? entries(entries, map) : null;
                case StructType struct -> fields(value, struct);
            };
            if (stored != null) {
                return stored;
            }
        } catch (ArithmeticException | NumberFormatException outOfRange) {
            throw INVALID_TYPE.error("%s does not fit the type %s.", value, type.sql());
        }
        throw INVALID_TYPE.error(
                "a %s is not a value of type %s.", value.getClass().getSimpleName(), type.sql());
    }

    private static @Nullable Object scalarToStored(Object value, ScalarType type) {
        boolean isWhole =
                value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte;
        return switch (type) {
            case NULL -> null;
            case BOOLEAN -> value instanceof Boolean ? value : null;
            case TINYINT -> isWhole ? (Object) (int) exact(value).byteValueExact() : null;
            case SMALLINT -> isWhole ? (Object) (int) exact(value).shortValueExact() : null;
            case INT -> isWhole ? (Object) Math.toIntExact(((Number) value).longValue()) : null;
            case BIGINT -> isWhole ? (Object) ((Number) value).longValue() : null;
            case FLOAT -> value instanceof Number number ? (Object) (double) number.floatValue() : null;
            case DOUBLE -> value instanceof Number number ? (Object) number.doubleValue() : null;
            case STRING ->
                switch (value) {
                    case CharSequence text -> text.toString();
                    case Character letter -> letter.toString();
                    case Enum<?> constant -> constant.name();
                    default -> null;
                };
            case VARIANT -> value instanceof VariantVal variant ? variant.stored() : null;
            case BINARY -> value instanceof byte[] ? value : null;
            case DATE ->
                switch (value) {
                    case LocalDate date -> Math.toIntExact(date.toEpochDay());
                    case java.sql.Date date ->
                        Math.toIntExact(date.toLocalDate().toEpochDay());
                    default -> null;
                };
            case TIMESTAMP ->
                switch (value) {
                    case Instant instant -> Micros.of(instant);
                    case java.sql.Timestamp timestamp -> Micros.of(timestamp.toInstant());
                    case OffsetDateTime time -> Micros.of(time.toInstant());
                    case ZonedDateTime time -> Micros.of(time.toInstant());
                    default -> null;
                };
            case TIMESTAMP_NTZ ->
                value instanceof LocalDateTime time ? (Object) Micros.of(time.toInstant(ZoneOffset.UTC)) : null;
            case CALENDAR_INTERVAL ->
                value instanceof CalendarInterval interval
                        ? CalendarIntervals.pack(interval.months(), interval.days(), interval.micros())
                        : null;
        };
    }

    static BigDecimal exact(Object number) {
        return number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
    }

    private static BigDecimal decimal(Number number, DecimalType type) {
        BigDecimal value = exact(number).setScale(type.scale(), RoundingMode.HALF_UP);
        if (value.precision() > type.precision()) {
            throw new ArithmeticException("too many digits");
        }
        return value;
    }

    private static @Nullable Object elements(Object value, ArrayType type) {
        Collection<?> elements = JavaObjects.elementsOf(value);
        return elements == null
                ? null
                : elements.stream()
                        .map(each -> toStored(each, type.element(), type.containsNull()))
                        .toList();
    }

    private static Object entries(Map<?, ?> entries, MapType type) {
        return entries.entrySet().stream()
                .map(entry -> Arrays.asList(
                        toStored(entry.getKey(), type.key(), false),
                        toStored(entry.getValue(), type.value(), type.valueContainsNull())))
                .toList();
    }

    private static Object fields(Object value, StructType type) {
        List<?> given = JavaObjects.fieldsOf(value, type);
        if (given.size() != type.fields().size()) {
            throw INVALID_TYPE.error(
                    "%d values for the %d columns %s.",
                    given.size(), type.fields().size(), type.names());
        }
        List<@Nullable Object> stored = new ArrayList<>(given.size());
        for (Field field : type.fields()) {
            try {
                stored.add(toStored(given.get(stored.size()), field.type(), field.nullable()));
            } catch (MullionException invalid) {
                throw invalid.condition().error("in %s, %s", field.name(), invalid.reason());
            }
        }
        return stored;
    }
}

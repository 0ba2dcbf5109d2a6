package dev.mullion.driver.result;

import dev.mullion.FrontEnd;
import dev.mullion.Session;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.planner.syntax.Expr;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns the values of {@link Values} into JDBC's objects and back. Every conversion is an ANSI {@code CAST}. */
public final class JdbcValues {
    private final BindContext context;

    /** Takes the time zone that the session has now. */
    public JdbcValues(Session session) {
        BindContext now = FrontEnd.state(session).context();
        context = new BindContext(now.settings().with(Settings.ANSI, "true"), now.zone(), now.now());
    }

    /** As {@code getObject} gives it. */
    public @Nullable Object toObject(@Nullable Object stored, DataType type) {
        if (stored == null) {
            return null;
        }
        return switch (type) {
            case ArrayType array -> new ArrayValue((List<?>) stored, array, this);
            case StructType struct -> new StructValue((List<?>) stored, struct, this);
            case MapType map -> toMap((List<?>) stored, map);
            default ->
                switch (toJava(stored, type)) {
                    case Byte tiny -> tiny.intValue();
                    case Short small -> small.intValue();
                    case LocalDate day -> WallClocks.date(day, null);
                    case LocalDateTime time -> WallClocks.timestamp(time, null);
                    case Instant instant -> Timestamp.from(instant);
                    case Object other -> other;
                };
        };
    }

    /** As a {@link Row} would hold it. */
    static Object toJava(Object stored, DataType type) {
        return Objects.requireNonNull(FrontEnd.value(new Expr.Literal(stored, type, null)));
    }

    private Map<@Nullable Object, @Nullable Object> toMap(List<?> entries, MapType type) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Object entry : entries) {
            List<?> pair = (List<?>) entry;
            map.put(toObject(pair.getFirst(), type.key()), toObject(pair.getLast(), type.value()));
        }
        return map;
    }

    /** A parameter as a constant of its own type, which later changes to the object do not reach. */
    @SuppressWarnings("JavaUtilDate")
    public static Literal toLiteral(@Nullable Object value) {
        return switch (value) {
            case null -> Literal.NULL;
            case ArrayValue array -> new Literal(array.elements(), array.type());
            case StructValue struct -> new Literal(struct.fields(), struct.type());
            case byte[] bytes -> new Literal(bytes.clone(), ScalarType.BINARY);
            case UUID id -> Literal.of(id.toString());
            case Date date -> ofJava(WallClocks.day(date, null));
            case Time time -> throw Condition.UNSUPPORTED_FEATURE.error("There is no type for a time of day.");
            case java.util.Date instant -> ofJava(instant.toInstant());
            case Calendar instant -> ofJava(instant.toInstant());
            default -> ofJava(value);
        };
    }

    private static Literal ofJava(Object value) {
        if (FrontEnd.expr(dev.mullion.functions.lit(value)) instanceof Expr.Literal literal) {
            return new Literal(literal.value(), literal.type());
        }
        throw Condition.UNSUPPORTED_FEATURE.error("A parameter is a value, not an expression.");
    }

    /** As the type that has this code in {@link Types}. A decimal keeps its own scale if {@code scale} is negative. */
    public Literal convert(Literal value, int code, int scale) {
        return switch (code) {
            case Types.BIT, Types.BOOLEAN -> cast(value, ScalarType.BOOLEAN);
            case Types.TINYINT -> cast(value, ScalarType.TINYINT);
            case Types.SMALLINT -> cast(value, ScalarType.SMALLINT);
            case Types.INTEGER -> cast(value, ScalarType.INT);
            case Types.BIGINT -> cast(value, ScalarType.BIGINT);
            case Types.REAL -> cast(value, ScalarType.FLOAT);
            case Types.FLOAT, Types.DOUBLE -> cast(value, ScalarType.DOUBLE);
            case Types.DECIMAL, Types.NUMERIC -> {
                BigDecimal number = decimal(Objects.requireNonNull(value.value()), value.type());
                yield ofJava(scale < 0 ? number : number.setScale(scale, RoundingMode.HALF_UP));
            }
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR ->
                cast(value, ScalarType.STRING);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY -> cast(value, ScalarType.BINARY);
            case Types.DATE -> cast(value, ScalarType.DATE);
            case Types.TIMESTAMP ->
                value.type() == ScalarType.TIMESTAMP_NTZ ? value : cast(value, ScalarType.TIMESTAMP);
            case Types.TIMESTAMP_WITH_TIMEZONE -> cast(value, ScalarType.TIMESTAMP);
            case Types.ARRAY, Types.STRUCT, Types.JAVA_OBJECT, Types.OTHER -> value;
            default -> throw Condition.UNSUPPORTED_FEATURE.error("There is no type for JDBC's type code %d.", code);
        };
    }

    /** No one DECIMAL type holds every number, so this is no cast. */
    BigDecimal decimal(Object stored, DataType type) {
        if (stored instanceof BigDecimal decimal) {
            return decimal;
        }
        if (stored instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        String text = type.isNumeric() ? toJava(stored, type).toString() : text(stored, type);
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException invalid) {
            throw Condition.CAST_INVALID_INPUT.error("'%s' is not a decimal number.", text);
        }
    }

    public Literal cast(Literal value, DataType type) {
        return Evaluator.fold(Casts.explicit(value, type, context), new UnparsedValues());
    }

    /** What casts a whole column, and gives NULL where {@link #cast} would fail. */
    Evaluator caster(DataType from, DataType to) {
        Column column = Column.fresh("value", from, true);
        return new Evaluator(List.of(Casts.orNull(column, to, context)), List.of(column), new UnparsedValues());
    }

    String text(Object stored, DataType type) {
        return String.valueOf(Casts.text(new Literal(stored, type), context));
    }

    ZoneId zone() {
        return context.zone().zoneId();
    }
}

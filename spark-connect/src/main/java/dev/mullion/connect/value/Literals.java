package dev.mullion.connect.value;

import com.google.protobuf.ByteString;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.formats.text.CalendarIntervals;
import dev.mullion.planner.syntax.Expr;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.apache.spark.connect.proto.Expression.Literal;
import org.jspecify.annotations.Nullable;

/** Converts between the protocol's constants and the stored values of ours. */
public final class Literals {
    private Literals() {}

    public static Expr.Literal read(Literal literal) {
        DataType type = typeOf(literal);
        return new Expr.Literal(stored(literal, type), type, null);
    }

    private static DataType typeOf(Literal literal) {
        if (literal.hasDataType()) {
            return Types.read(literal.getDataType());
        }
        return switch (literal.getLiteralTypeCase()) {
            case NULL -> Types.read(literal.getNull());
            case BINARY -> ScalarType.BINARY;
            case BOOLEAN -> ScalarType.BOOLEAN;
            case BYTE -> ScalarType.TINYINT;
            case SHORT -> ScalarType.SMALLINT;
            case INTEGER -> ScalarType.INT;
            case LONG -> ScalarType.BIGINT;
            case FLOAT -> ScalarType.FLOAT;
            case DOUBLE -> ScalarType.DOUBLE;
            case STRING -> ScalarType.STRING;
            case DATE -> ScalarType.DATE;
            case TIMESTAMP -> ScalarType.TIMESTAMP;
            case TIMESTAMP_NTZ -> ScalarType.TIMESTAMP_NTZ;
            case CALENDAR_INTERVAL -> ScalarType.CALENDAR_INTERVAL;
            case YEAR_MONTH_INTERVAL -> YearMonthType.YEAR_TO_MONTH;
            case DAY_TIME_INTERVAL -> DayTimeType.DAY_TO_SECOND;
            case DECIMAL -> decimalType(literal.getDecimal());
            case ARRAY -> arrayType(literal.getArray());
            default -> throw Refusals.unsupported("constant", literal.getLiteralTypeCase());
        };
    }

    /** PySpark declares every Decimal as (10, 0), so the value's own digits count where they need more. */
    private static DecimalType decimalType(Literal.Decimal decimal) {
        BigDecimal value = decimal(decimal);
        int scale = Math.max(0, value.scale());
        int precision = Math.max(scale, Math.max(value.precision(), value.precision() - value.scale()));
        return Types.decimal(Math.max(precision, decimal.getPrecision()), Math.max(scale, decimal.getScale()));
    }

    private static BigDecimal decimal(Literal.Decimal decimal) {
        try {
            return new BigDecimal(decimal.getValue());
        } catch (NumberFormatException e) {
            throw Refusals.INVALID_PLAN.error("%s is not a value of type DECIMAL.", decimal.getValue());
        }
    }

    @SuppressWarnings("deprecation") // PySpark 4.1 still names the elements' type in the old field.
    private static ArrayType arrayType(Literal.Array array) {
        return new ArrayType(Types.read(array.getElementType()), true);
    }

    private static @Nullable Object stored(Literal literal, DataType type) {
        return switch (literal.getLiteralTypeCase()) {
            case NULL -> null;
            case BINARY -> literal.getBinary().toByteArray();
            case BOOLEAN -> literal.getBoolean();
            case BYTE -> literal.getByte();
            case SHORT -> literal.getShort();
            case INTEGER -> literal.getInteger();
            case LONG -> literal.getLong();
            case FLOAT -> (double) literal.getFloat();
            case DOUBLE -> literal.getDouble();
            case STRING -> literal.getString();
            case DATE -> literal.getDate();
            case TIMESTAMP -> literal.getTimestamp();
            case TIMESTAMP_NTZ -> literal.getTimestampNtz();
            case YEAR_MONTH_INTERVAL -> literal.getYearMonthInterval();
            case DAY_TIME_INTERVAL -> literal.getDayTimeInterval();
            case DECIMAL -> decimal(literal.getDecimal()).setScale(((DecimalType) type).scale(), RoundingMode.HALF_UP);
            case CALENDAR_INTERVAL -> {
                Literal.CalendarInterval interval = literal.getCalendarInterval();
                yield CalendarIntervals.pack(interval.getMonths(), interval.getDays(), interval.getMicroseconds());
            }
            case ARRAY ->
                literal.getArray().getElementsList().stream()
                        .map(element -> stored(element, ((ArrayType) type).element()))
                        .toList();
            default -> throw Refusals.unsupported("constant", literal.getLiteralTypeCase());
        };
    }

    @SuppressWarnings("deprecation") // PySpark 4.1 still reads the elements' type from the old field.
    public static Literal write(@Nullable Object stored, DataType type) {
        Literal.Builder literal = Literal.newBuilder();
        if (stored == null) {
            return literal.setNull(Types.write(type)).build();
        }
        return (switch (type) {
                    case ScalarType scalar -> writeScalar(stored, scalar, literal);
                    case DecimalType decimal ->
                        literal.setDecimal(Literal.Decimal.newBuilder()
                                .setValue(stored.toString())
                                .setPrecision(decimal.precision())
                                .setScale(decimal.scale()));
                    case DayTimeType interval -> literal.setDayTimeInterval((Long) stored);
                    case ArrayType array ->
                        literal.setArray(Literal.Array.newBuilder()
                                .setElementType(Types.write(array.element()))
                                .addAllElements(((List<?>) stored)
                                        .stream()
                                                .map(each -> write(each, array.element()))
                                                .toList()));
                    default -> throw Refusals.unsupported("An observed value of type " + type.sql());
                })
                .build();
    }

    private static Literal.Builder writeScalar(Object stored, ScalarType type, Literal.Builder literal) {
        return switch (type) {
            case BOOLEAN -> literal.setBoolean((Boolean) stored);
            case TINYINT -> literal.setByte((Integer) stored);
            case SMALLINT -> literal.setShort((Integer) stored);
            case INT -> literal.setInteger((Integer) stored);
            case BIGINT -> literal.setLong((Long) stored);
            case FLOAT -> literal.setFloat(((Double) stored).floatValue());
            case DOUBLE -> literal.setDouble((Double) stored);
            case STRING -> literal.setString((String) stored);
            case BINARY -> literal.setBinary(ByteString.copyFrom((byte[]) stored));
            case DATE -> literal.setDate((Integer) stored);
            case TIMESTAMP -> literal.setTimestamp((Long) stored);
            case TIMESTAMP_NTZ -> literal.setTimestampNtz((Long) stored);
            case NULL, CALENDAR_INTERVAL, VARIANT ->
                throw Refusals.unsupported("An observed value of type " + type.sql());
        };
    }
}

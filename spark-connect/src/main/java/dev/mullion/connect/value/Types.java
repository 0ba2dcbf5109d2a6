package dev.mullion.connect.value;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.IntervalField;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.planner.parser.SqlParser;
import java.util.List;
import org.apache.spark.connect.proto.DataType.Array;
import org.apache.spark.connect.proto.DataType.DayTimeInterval;
import org.apache.spark.connect.proto.DataType.Decimal;
import org.apache.spark.connect.proto.DataType.Struct;
import org.apache.spark.connect.proto.DataType.StructField;
import org.apache.spark.connect.proto.DataType.YearMonthInterval;

/** Converts between the protocol's types and ours. */
public final class Types {
    private static final List<IntervalField> MONTH_FIELDS = List.of(IntervalField.YEAR, IntervalField.MONTH);
    private static final List<IntervalField> TIME_FIELDS =
            List.of(IntervalField.DAY, IntervalField.HOUR, IntervalField.MINUTE, IntervalField.SECOND);
    private static final String PLAIN_COLLATION = "UTF8_BINARY";

    private Types() {}

    public static DataType read(org.apache.spark.connect.proto.DataType type) {
        return switch (type.getKindCase()) {
            case NULL -> ScalarType.NULL;
            case BINARY -> ScalarType.BINARY;
            case BOOLEAN -> ScalarType.BOOLEAN;
            case BYTE -> ScalarType.TINYINT;
            case SHORT -> ScalarType.SMALLINT;
            case INTEGER -> ScalarType.INT;
            case LONG -> ScalarType.BIGINT;
            case FLOAT -> ScalarType.FLOAT;
            case DOUBLE -> ScalarType.DOUBLE;
            case CHAR, VAR_CHAR -> ScalarType.STRING;
            case VARIANT -> ScalarType.VARIANT;
            case DATE -> ScalarType.DATE;
            case TIMESTAMP -> ScalarType.TIMESTAMP;
            case TIMESTAMP_NTZ -> ScalarType.TIMESTAMP_NTZ;
            case CALENDAR_INTERVAL -> ScalarType.CALENDAR_INTERVAL;
            case STRING -> {
                String collation = type.getString().getCollation();
                if (!collation.isEmpty() && !collation.equalsIgnoreCase(PLAIN_COLLATION)) {
                    throw Refusals.unsupported("The collation " + collation);
                }
                yield ScalarType.STRING;
            }
            case DECIMAL -> {
                Decimal decimal = type.getDecimal();
                yield decimal(decimal.hasPrecision() ? decimal.getPrecision() : 10, decimal.getScale());
            }
            case YEAR_MONTH_INTERVAL -> {
                YearMonthInterval interval = type.getYearMonthInterval();
                yield new YearMonthType(
                        MONTH_FIELDS.get(interval.getStartField()),
                        interval.hasEndField() ? MONTH_FIELDS.get(interval.getEndField()) : IntervalField.MONTH);
            }
            case DAY_TIME_INTERVAL -> {
                DayTimeInterval interval = type.getDayTimeInterval();
                yield new DayTimeType(
                        TIME_FIELDS.get(interval.getStartField()),
                        interval.hasEndField() ? TIME_FIELDS.get(interval.getEndField()) : IntervalField.SECOND);
            }
            case ARRAY ->
                new ArrayType(
                        read(type.getArray().getElementType()), type.getArray().getContainsNull());
            case MAP ->
                new MapType(
                        read(type.getMap().getKeyType()),
                        read(type.getMap().getValueType()),
                        type.getMap().getValueContainsNull());
            case STRUCT ->
                new StructType(type.getStruct().getFieldsList().stream()
                        .map(field -> new Field(field.getName(), read(field.getDataType()), field.getNullable()))
                        .toList());
            case UNPARSED -> SqlParser.parseTypeOrSchema(type.getUnparsed().getDataTypeString());
            default -> throw Refusals.unsupported("type", type.getKindCase());
        };
    }

    static DecimalType decimal(int precision, int scale) {
        if (precision < 1 || precision > DecimalType.MAX_PRECISION || scale < 0 || scale > precision) {
            throw Condition.DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION.error(
                    "There is no type DECIMAL(%d, %d). A decimal has at most 38 digits.", precision, scale);
        }
        return new DecimalType(precision, scale);
    }

    public static StructType readSchema(org.apache.spark.connect.proto.DataType type) {
        DataType read = read(type);
        if (read instanceof StructType schema) {
            return schema;
        }
        throw new Condition("INVALID_SCHEMA.NON_STRUCT_TYPE", "42K07")
                .error("A schema is a list of columns, not %s.", read.sql());
    }

    public static org.apache.spark.connect.proto.DataType write(DataType type) {
        var written = org.apache.spark.connect.proto.DataType.newBuilder();
        switch (type) {
            case ScalarType scalar -> writeScalar(scalar, written);
            case DecimalType(int precision, int scale) ->
                written.setDecimal(Decimal.newBuilder().setPrecision(precision).setScale(scale));
            case YearMonthType(IntervalField start, IntervalField end) ->
                written.getYearMonthIntervalBuilder()
                        .setStartField(MONTH_FIELDS.indexOf(start))
                        .setEndField(MONTH_FIELDS.indexOf(end));
            case DayTimeType(IntervalField start, IntervalField end) ->
                written.getDayTimeIntervalBuilder()
                        .setStartField(TIME_FIELDS.indexOf(start))
                        .setEndField(TIME_FIELDS.indexOf(end));
            case ArrayType(DataType element, boolean containsNull) ->
                written.setArray(
                        Array.newBuilder().setElementType(write(element)).setContainsNull(containsNull));
            case MapType(DataType key, DataType value, boolean containsNull) ->
                written.getMapBuilder()
                        .setKeyType(write(key))
                        .setValueType(write(value))
                        .setValueContainsNull(containsNull);
            case StructType(List<Field> fields) -> {
                Struct.Builder struct = written.getStructBuilder();
                fields.forEach(field -> struct.addFields(StructField.newBuilder()
                        .setName(field.name())
                        .setDataType(write(field.type()))
                        .setNullable(field.nullable())));
            }
        }
        return written.build();
    }

    /** Asking for a part's builder selects that part. */
    @CanIgnoreReturnValue
    private static Object writeScalar(ScalarType type, org.apache.spark.connect.proto.DataType.Builder written) {
        return switch (type) {
            case NULL -> written.getNullBuilder();
            case BOOLEAN -> written.getBooleanBuilder();
            case TINYINT -> written.getByteBuilder();
            case SMALLINT -> written.getShortBuilder();
            case INT -> written.getIntegerBuilder();
            case BIGINT -> written.getLongBuilder();
            case FLOAT -> written.getFloatBuilder();
            case DOUBLE -> written.getDoubleBuilder();
            case STRING -> written.getStringBuilder().setCollation(PLAIN_COLLATION);
            case BINARY -> written.getBinaryBuilder();
            case VARIANT -> written.getVariantBuilder();
            case DATE -> written.getDateBuilder();
            case TIMESTAMP -> written.getTimestampBuilder();
            case TIMESTAMP_NTZ -> written.getTimestampNtzBuilder();
            case CALENDAR_INTERVAL -> written.getCalendarIntervalBuilder();
        };
    }
}

package dev.mullion;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.planner.parser.SqlParser;
import java.util.List;

/** The SQL types under the names that Spark gives them in Java. */
@SuppressWarnings("ConstantField")
public final class DataTypes {
    public static final DataType NullType = ScalarType.NULL;
    public static final DataType BooleanType = ScalarType.BOOLEAN;
    public static final DataType ByteType = ScalarType.TINYINT;
    public static final DataType ShortType = ScalarType.SMALLINT;
    public static final DataType IntegerType = ScalarType.INT;
    public static final DataType LongType = ScalarType.BIGINT;
    public static final DataType FloatType = ScalarType.FLOAT;
    public static final DataType DoubleType = ScalarType.DOUBLE;
    public static final DataType StringType = ScalarType.STRING;
    public static final DataType BinaryType = ScalarType.BINARY;
    public static final DataType DateType = ScalarType.DATE;
    public static final DataType TimestampType = ScalarType.TIMESTAMP;
    public static final DataType TimestampNTZType = ScalarType.TIMESTAMP_NTZ;
    public static final DataType CalendarIntervalType = ScalarType.CALENDAR_INTERVAL;
    public static final DataType VariantType = ScalarType.VARIANT;

    private DataTypes() {}

    /** The type that SQL spells so, such as {@code ARRAY<INT>}. */
    public static DataType parse(String sql) {
        return SqlParser.parseType(sql);
    }

    /** The columns of a list such as {@code id INT, name STRING}. */
    public static StructType parseSchema(String sql) {
        return SqlParser.parseSchema(sql);
    }

    public static DecimalType createDecimalType(int precision, int scale) {
        return new DecimalType(precision, scale);
    }

    public static ArrayType createArrayType(DataType element) {
        return new ArrayType(element, true);
    }

    public static ArrayType createArrayType(DataType element, boolean containsNull) {
        return new ArrayType(element, containsNull);
    }

    public static MapType createMapType(DataType key, DataType value) {
        return new MapType(key, value, true);
    }

    public static MapType createMapType(DataType key, DataType value, boolean valueContainsNull) {
        return new MapType(key, value, valueContainsNull);
    }

    public static Field createStructField(String name, DataType type, boolean nullable) {
        return new Field(name, type, nullable);
    }

    public static StructType createStructType(List<Field> fields) {
        return new StructType(fields);
    }

    public static StructType createStructType(Field... fields) {
        return new StructType(List.of(fields));
    }
}

package dev.mullion.python.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.formats.variant.Variants;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/** Describes SQL types in Arrow's terms. */
final class SchemaWriter {
    private final FlatBufferBuilder out;

    private SchemaWriter(FlatBufferBuilder out) {
        this.out = out;
    }

    /** A member of Arrow's union of types, and where its table is. */
    private record ArrowType(byte kind, int table) {}

    static int write(FlatBufferBuilder out, StructType schema) {
        return Schema.createSchema(out, Endianness.Little, new SchemaWriter(out).fields(schema.fields()), 0, 0);
    }

    private int fields(List<Field> fields) {
        return out.createVectorOfTables(
                fields.stream().mapToInt(field -> field(field, 0)).toArray());
    }

    private int field(Field field, int metadata) {
        int name = out.createString(field.name());
        int children = field.type() == ScalarType.VARIANT ? variantParts() : fields(children(field.type()));
        ArrowType type = type(field.type());
        // pyarrow refuses a field of the null type that is not nullable.
        boolean nullable = field.nullable() || field.type() == ScalarType.NULL;
        return org.apache.arrow.flatbuf.Field.createField(
                out, name, nullable, type.kind, type.table, 0, children, metadata);
    }

    /** PySpark knows a VARIANT by a mark on the second field of its struct. */
    private int variantParts() {
        int mark = KeyValue.createKeyValue(out, out.createString("variant"), out.createString("true"));
        List<Field> parts = Variants.PARTS.fields();
        return out.createVectorOfTables(new int[] {
            field(parts.getFirst(), 0), field(parts.getLast(), out.createVectorOfTables(new int[] {mark}))
        });
    }

    private static List<Field> children(DataType type) {
        return switch (type) {
            case ArrayType array -> List.of(new Field("element", array.element(), array.containsNull()));
            case MapType map -> List.of(new Field("entries", map.entry(), false));
            case StructType struct -> numberRepeats(struct.fields());
            default -> List.of();
        };
    }

    /** Python turns a struct into a dict, which would keep only one of the fields that share a name. */
    private static List<Field> numberRepeats(List<Field> fields) {
        Map<String, Integer> counts = new HashMap<>();
        fields.forEach(field -> counts.merge(field.name(), 1, Integer::sum));
        Map<String, Integer> seen = new HashMap<>();
        List<Field> distinct = new ArrayList<>();
        for (Field field : fields) {
            int number = seen.merge(field.name(), 1, Integer::sum) - 1;
            String name = counts.getOrDefault(field.name(), 1) == 1 ? field.name() : field.name() + "_" + number;
            distinct.add(new Field(name, field.type(), field.nullable()));
        }
        return distinct;
    }

    private ArrowType type(DataType type) {
        return switch (type) {
            case ScalarType scalar -> scalar(scalar);
            case DecimalType(int precision, int scale) ->
                new ArrowType(Type.Decimal, Decimal.createDecimal(out, precision, scale, 128));
            case YearMonthType months -> interval(IntervalUnit.YEAR_MONTH);
            case DayTimeType micros -> new ArrowType(Type.Duration, Duration.createDuration(out, TimeUnit.MICROSECOND));
            case ArrayType array -> plain(Type.List);
            case MapType map -> plain(Type.Map);
            case StructType struct -> plain(Type.Struct_);
        };
    }

    private ArrowType scalar(ScalarType type) {
        return switch (type) {
            case NULL -> plain(Type.Null);
            case BOOLEAN -> plain(Type.Bool);
            case TINYINT -> integer(8);
            case SMALLINT -> integer(16);
            case INT -> integer(32);
            case BIGINT -> integer(64);
            case FLOAT -> floating(Precision.SINGLE);
            case DOUBLE -> floating(Precision.DOUBLE);
            case STRING -> plain(Type.Utf8);
            case BINARY -> plain(Type.Binary);
            case VARIANT -> plain(Type.Struct_);
            case DATE -> new ArrowType(Type.Date, Date.createDate(out, DateUnit.DAY));
            case TIMESTAMP -> timestamp(out.createString("UTC"));
            case TIMESTAMP_NTZ -> timestamp(0);
            case CALENDAR_INTERVAL -> interval(IntervalUnit.MONTH_DAY_NANO);
        };
    }

    /** A type whose table has no field set. */
    private ArrowType plain(byte kind) {
        out.startTable(0);
        return new ArrowType(kind, out.endTable());
    }

    private ArrowType integer(int bits) {
        return new ArrowType(Type.Int, Int.createInt(out, bits, true));
    }

    private ArrowType floating(short precision) {
        return new ArrowType(Type.FloatingPoint, FloatingPoint.createFloatingPoint(out, precision));
    }

    private ArrowType timestamp(int zone) {
        return new ArrowType(Type.Timestamp, Timestamp.createTimestamp(out, TimeUnit.MICROSECOND, zone));
    }

    private ArrowType interval(short unit) {
        return new ArrowType(Type.Interval, Interval.createInterval(out, unit));
    }
}

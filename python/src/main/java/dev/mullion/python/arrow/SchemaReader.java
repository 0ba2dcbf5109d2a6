package dev.mullion.python.arrow;

import com.google.flatbuffers.Table;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.formats.variant.Shredded;
import dev.mullion.formats.variant.Variants;
import dev.mullion.python.arrow.ColumnReader.Decoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/** Gives each Arrow field a SQL type and a decoder. */
final class SchemaReader {
    private static final int MAX_DEPTH = 128;

    private record Typed(DataType type, Decoder decoder) {}

    private final Map<Long, FlatVector> dictionaries;
    private final Map<Long, ColumnReader> entryReaders = new HashMap<>();
    /** Tables may point at each other, so a few bytes could otherwise describe endless fields. */
    private int fieldsLeft;

    /** Decoders look their entries up in {@code dictionaries}, which the stream fills as it goes. */
    SchemaReader(Map<Long, FlatVector> dictionaries, int streamLength) {
        this.dictionaries = dictionaries;
        this.fieldsLeft = streamLength / Integer.BYTES;
    }

    List<ColumnReader> read(Schema schema) {
        return fields(schema.fieldsLength(), schema::fields, 0);
    }

    ColumnReader entriesOf(long dictionary) {
        ColumnReader reader = entryReaders.get(dictionary);
        if (reader == null) {
            throw ArrowErrors.malformed("no field uses the dictionary " + dictionary);
        }
        return reader;
    }

    private List<ColumnReader> fields(int count, IntFunction<Field> fields, int depth) {
        List<ColumnReader> readers = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            if (depth > MAX_DEPTH || --fieldsLeft < 0) {
                throw ArrowErrors.malformed("fields are nested more than " + MAX_DEPTH + " deep, or in a circle");
            }
            readers.add(field(fields.apply(i), depth));
        }
        return readers;
    }

    private ColumnReader field(Field field, int depth) {
        String name = Objects.requireNonNullElse(field.name(), "");
        Typed typed = typed(field, name, fields(field.childrenLength(), field::children, depth + 1));
        ColumnReader values =
                new ColumnReader(new dev.mullion.columns.type.Field(name, typed.type, field.nullable()), typed.decoder);
        DictionaryEncoding encoding = field.dictionary();
        return encoding == null ? values : new ColumnReader(values.field(), positions(encoding, values));
    }

    private static Typed typed(Field field, String name, List<ColumnReader> children) {
        int kind = Byte.toUnsignedInt(field.typeType());
        return switch (kind) {
            case Type.Null -> new Typed(ScalarType.NULL, ColumnReader.NO_VALUES);
            case Type.Bool -> new Typed(ScalarType.BOOLEAN, FixedWidth.booleans());
            case Type.Int -> integer(details(field, new Int()));
            case Type.FloatingPoint ->
                switch (details(field, new FloatingPoint()).precision()) {
                    case Precision.HALF -> new Typed(ScalarType.FLOAT, FixedWidth.floats(2));
                    case Precision.SINGLE -> new Typed(ScalarType.FLOAT, FixedWidth.floats(4));
                    default -> new Typed(ScalarType.DOUBLE, FixedWidth.floats(8));
                };
            case Type.Decimal -> decimal(name, details(field, new Decimal()));
            case Type.Utf8 -> new Typed(ScalarType.STRING, VariableWidth.text(name, VariableWidth.bytes(4)));
            case Type.LargeUtf8 -> new Typed(ScalarType.STRING, VariableWidth.text(name, VariableWidth.bytes(8)));
            case Type.Utf8View -> new Typed(ScalarType.STRING, VariableWidth.text(name, VariableWidth.views()));
            case Type.Binary -> new Typed(ScalarType.BINARY, VariableWidth.bytes(4));
            case Type.LargeBinary -> new Typed(ScalarType.BINARY, VariableWidth.bytes(8));
            case Type.BinaryView -> new Typed(ScalarType.BINARY, VariableWidth.views());
            case Type.FixedSizeBinary ->
                new Typed(
                        ScalarType.BINARY,
                        VariableWidth.fixedBytes(
                                details(field, new FixedSizeBinary()).byteWidth()));
            case Type.Date ->
                new Typed(
                        ScalarType.DATE,
                        details(field, new Date()).unit() == DateUnit.DAY
                                ? FixedWidth.integers(4, true)
                                : FixedWidth.daysFromMillis(name));
            case Type.Timestamp -> {
                Timestamp timestamp = details(field, new Timestamp());
                boolean local =
                        Objects.requireNonNullElse(timestamp.timezone(), "").isEmpty();
                yield new Typed(
                        local ? ScalarType.TIMESTAMP_NTZ : ScalarType.TIMESTAMP,
                        FixedWidth.micros(name, timestamp.unit()));
            }
            case Type.Duration ->
                new Typed(
                        DayTimeType.DAY_TO_SECOND,
                        FixedWidth.micros(name, details(field, new Duration()).unit()));
            case Type.Interval ->
                switch (details(field, new Interval()).unit()) {
                    case IntervalUnit.YEAR_MONTH ->
                        new Typed(YearMonthType.YEAR_TO_MONTH, FixedWidth.integers(4, true));
                    case IntervalUnit.DAY_TIME ->
                        new Typed(ScalarType.CALENDAR_INTERVAL, FixedWidth.calendarIntervals(8));
                    default -> new Typed(ScalarType.CALENDAR_INTERVAL, FixedWidth.calendarIntervals(16));
                };
            case Type.List -> new Typed(arrayOf(only(children)), VariableWidth.lists(only(children), 4));
            case Type.LargeList -> new Typed(arrayOf(only(children)), VariableWidth.lists(only(children), 8));
            case Type.FixedSizeList ->
                new Typed(
                        arrayOf(only(children)),
                        VariableWidth.fixedLists(
                                only(children),
                                details(field, new FixedSizeList()).listSize()));
            case Type.Map -> new Typed(mapOf(only(children)), VariableWidth.maps(only(children)));
            case Type.Struct_ ->
                isVariant(field, children)
                        ? variant(children)
                        : new Typed(
                                new StructType(children.stream()
                                        .map(ColumnReader::field)
                                        .toList()),
                                VariableWidth.structs(children));
            default ->
                throw ArrowErrors.unsupported(name, kind < Type.names.length ? Type.name(kind) : "number " + kind);
        };
    }

    /** PySpark marks the second field of the struct that holds a VARIANT. */
    private static boolean isVariant(Field struct, List<ColumnReader> children) {
        StructType parts =
                new StructType(children.stream().map(ColumnReader::field).toList());
        if (!parts.names().equals(Variants.PARTS.names()) || !parts.types().equals(Variants.PARTS.types())) {
            return false;
        }
        Field marked = struct.children(1);
        return IntStream.range(0, marked.customMetadataLength())
                .mapToObj(marked::customMetadata)
                .anyMatch(entry -> "variant".equals(entry.key()) && "true".equals(entry.value()));
    }

    private static Typed variant(List<ColumnReader> parts) {
        return new Typed(ScalarType.VARIANT, body -> {
            ColumnReader.Stored structs = VariableWidth.structs(parts).open(body);
            return (from, count, nulls) -> Shredded.assemble(
                    (StructVector) structs.read(from, count, nulls).flatten(), Variants.PARTS);
        });
    }

    private static <T extends Table> T details(Field field, T table) {
        if (field.type(table) == null) {
            throw ArrowErrors.malformed("a field has no type");
        }
        return table;
    }

    /** An unsigned integer gets the next wider type. */
    private static Typed integer(Int details) {
        int width = widthOf(details);
        DataType type = switch (details.isSigned() ? width : 2 * width) {
            case 1 -> ScalarType.TINYINT;
            case 2 -> ScalarType.SMALLINT;
            case 4 -> ScalarType.INT;
            case 8 -> ScalarType.BIGINT;
            default -> new DecimalType(20, 0);
        };
        return new Typed(type, FixedWidth.integers(width, details.isSigned()));
    }

    private static int widthOf(Int details) {
        if (!List.of(8, 16, 32, 64).contains(details.bitWidth())) {
            throw ArrowErrors.malformed("an integer has " + details.bitWidth() + " bits");
        }
        return details.bitWidth() / 8;
    }

    private static Typed decimal(String name, Decimal details) {
        int precision = details.precision();
        int scale = details.scale();
        if (precision < 1
                || precision > DecimalType.MAX_PRECISION
                || scale < 0
                || scale > precision
                || !List.of(32, 64, 128, 256).contains(details.bitWidth())) {
            throw ArrowErrors.unsupported(name, "decimal" + details.bitWidth() + "(" + precision + ", " + scale + ")");
        }
        DecimalType type = new DecimalType(precision, scale);
        return new Typed(type, FixedWidth.decimals(name, type, details.bitWidth() / 8));
    }

    private static ColumnReader only(List<ColumnReader> children) {
        if (children.size() != 1) {
            throw ArrowErrors.malformed("a list or a map has " + children.size() + " children");
        }
        return children.getFirst();
    }

    private static ArrayType arrayOf(ColumnReader element) {
        return new ArrayType(element.field().type(), element.field().nullable());
    }

    private static MapType mapOf(ColumnReader entry) {
        if (!(entry.field().type() instanceof StructType pair) || pair.fields().size() != 2) {
            throw ArrowErrors.malformed("the entries of a map are not pairs");
        }
        return new MapType(
                pair.types().get(0), pair.types().get(1), pair.fields().get(1).nullable());
    }

    private Decoder positions(DictionaryEncoding encoding, ColumnReader entries) {
        long id = encoding.id();
        DataType type = entries.field().type();
        ColumnReader other = entryReaders.put(id, entries);
        if (other != null && !other.field().type().equals(type)) {
            throw ArrowErrors.malformed("fields of different types share a dictionary");
        }
        Int index = encoding.indexType();
        int width = index == null ? 4 : widthOf(index);
        boolean signed = index == null || index.isSigned();
        return FixedWidth.of(width, (in, count, nulls) -> {
            FlatVector dictionary = dictionaries.containsKey(id) ? dictionaries.get(id) : Values.empty(type);
            int[] ids = FixedWidth.ints(in, width, signed, count);
            for (int row = 0; row < count; row++) {
                ids[row] = nulls != null && nulls[row] ? -1 : Objects.checkIndex(ids[row], dictionary.size());
            }
            return nulls == null
                    ? new DictionaryVector(count, dictionary, ids)
                    : Vectors.takeOrNull(dictionary, type, ids, count);
        });
    }
}

package dev.mullion.formats.xml;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.CorruptRecords;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.Mode;
import dev.mullion.formats.text.BadText;
import dev.mullion.formats.xml.XmlOptions.Member;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.w3c.dom.Element;

/** Finds the struct that Spark infers for an XML text. */
public final class XmlInference {
    private static final List<DataType> GUESSES =
            List.of(ScalarType.BIGINT, ScalarType.DOUBLE, ScalarType.DATE, ScalarType.TIMESTAMP);

    private final FormatOptions written;
    private final XmlOptions options;
    private final XmlScalars scalars;

    public XmlInference(FormatOptions written) {
        this.written = written;
        options = new XmlOptions(written);
        scalars = new XmlScalars(written);
    }

    public DataType typeOf(String text) {
        try {
            return withoutVoid(
                    struct(options.members(new XmlParser().parse(text).getDocumentElement())));
        } catch (MullionException fault) {
            if (fault.isLimit() || written.mode(Mode.PERMISSIVE) == Mode.FAILFAST) {
                throw fault;
            }
            return new StructType().add(CorruptRecords.columnName(written), ScalarType.STRING);
        }
    }

    /** A name that repeats is an array. */
    private StructType struct(List<Member> members) {
        SortedMap<String, DataType> fields = new TreeMap<>();
        for (Member member : members) {
            fields.merge(
                    member.name(), typeOf(member), (seen, next) -> new ArrayType(common(element(seen), next), true));
        }
        return struct(fields);
    }

    private DataType typeOf(Member member) {
        Element element = member.element();
        List<Member> members = element == null ? List.of() : options.members(element);
        if (members.stream()
                .anyMatch(part -> part.element() != null || !part.name().equals(options.valueTag))) {
            return struct(members);
        }
        String text = options.textOf(member);
        if (text.isEmpty() || text.equals(options.nullValue)) {
            return ScalarType.NULL;
        }
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return ScalarType.BOOLEAN;
        }
        return GUESSES.stream().filter(type -> fits(text, type)).findFirst().orElse(ScalarType.STRING);
    }

    private boolean fits(String text, DataType type) {
        // Reading takes 1,5 as 15 and 2d as 2 if it is told to, but neither is a sign of a number.
        if (type.isNumeric() && (text.contains(",") || text.matches(".*\\d[dDfF]"))) {
            return false;
        }
        try {
            scalars.parse(text, type);
            return true;
        } catch (BadText fault) {
            return false;
        }
    }

    private DataType common(DataType a, DataType b) {
        if (a.equals(b) || a == ScalarType.NULL || b == ScalarType.NULL) {
            return a == ScalarType.NULL ? b : a;
        }
        if (a instanceof ArrayType || b instanceof ArrayType) {
            return new ArrayType(common(element(a), element(b)), true);
        }
        if (a instanceof StructType these && b instanceof StructType those) {
            SortedMap<String, DataType> fields = new TreeMap<>();
            Stream.concat(these.fields().stream(), those.fields().stream())
                    .forEach(field -> fields.merge(field.name(), field.type(), this::common));
            return struct(fields);
        }
        if (hasValue(a) || hasValue(b)) {
            // An element that has attributes only at times is a struct throughout.
            return hasValue(a) ? common(a, new StructType().add(options.valueTag, b)) : common(b, a);
        }
        if (a.isNumeric() && b.isNumeric()) {
            return ScalarType.DOUBLE;
        }
        return a.isDatetime() && b.isDatetime() ? ScalarType.TIMESTAMP : ScalarType.STRING;
    }

    private boolean hasValue(DataType type) {
        return type instanceof StructType struct && struct.names().contains(options.valueTag);
    }

    private static DataType element(DataType type) {
        return type instanceof ArrayType array ? array.element() : type;
    }

    private static StructType struct(SortedMap<String, DataType> fields) {
        return new StructType(fields.entrySet().stream()
                .map(field -> new Field(field.getKey(), field.getValue(), true))
                .toList());
    }

    private static DataType withoutVoid(DataType type) {
        return switch (type) {
            case ArrayType array -> new ArrayType(withoutVoid(array.element()), true);
            case StructType struct ->
                new StructType(struct.fields().stream()
                        .map(field -> new Field(field.name(), withoutVoid(field.type()), true))
                        .toList());
            default -> type == ScalarType.NULL ? ScalarType.STRING : type;
        };
    }
}

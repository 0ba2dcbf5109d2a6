package dev.mullion.formats.xml;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.lines.TextErrors;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes each struct as an element, on one thread. Structs and maps give attributes, text and children by their names. */
public final class XmlWriter {
    private static final Condition INVALID = Condition.INVALID_PARAMETER_VALUE.sub("STRING");
    private static final Pattern NAME = Pattern.compile("[\\p{L}_:][\\p{L}\\p{M}\\p{Nd}_:.\\-\\u00B7]*");

    private static final int HELD_CHARACTERS = 1 << 16;

    private record Member(String name, DataType type, FlatVector values, int row) {
        boolean isNull() {
            return values.isNull(row);
        }
    }

    private final XmlOptions options;
    private final String rowTag;
    private final String itemTag;
    private final String indent;
    private final Set<String> validNames = new HashSet<>();
    private final StringBuilder out = new StringBuilder();

    private final BytesBuilder texts;

    /** Writes one batch to {@code texts}, which is empty and may have a limit. */
    public XmlWriter(FormatOptions written, BytesBuilder texts) {
        this.texts = texts;
        options = new XmlOptions(written);
        rowTag = written.get("rowTag", "ROW");
        itemTag = written.get("arrayElementName", "item");
        indent = written.get("indent", "    ");
    }

    /** The text of each struct, whose scalars are given as their texts, whatever their types. */
    public BytesVector write(FlatVector structs, StructType type) {
        for (int row = 0; row < structs.size(); row++) {
            if (!structs.isNull(row)) {
                out.setLength(0);
                element(new Member(rowTag, type, structs, row), 0);
                // Without an indent, Spark ends the row with a line break.
                texts.append(out.append(indent.isEmpty() ? "\n" : "").toString());
            }
            texts.endRow();
        }
        return texts.build(structs.nulls());
    }

    private void element(Member element, int depth) {
        if (out.length() > HELD_CHARACTERS) {
            texts.append(out.toString());
            out.setLength(0);
        }
        out.append('<').append(valid(element.name));
        List<Member> content = new ArrayList<>();
        for (Member member : members(element)) {
            boolean isAttribute = !options.attributePrefix.isEmpty()
                    && member.name.startsWith(options.attributePrefix)
                    && !member.name.equals(options.valueTag);
            if (!isAttribute) {
                addContent(member, content);
            } else if (isWritten(member)) {
                out.append(' ')
                        .append(valid(member.name.substring(options.attributePrefix.length())))
                        .append("=\"");
                escape(member, true);
                out.append('"');
            }
        }
        if (content.isEmpty()) {
            out.append("/>");
            return;
        }
        out.append('>');
        boolean hasChildren = false;
        for (Member member : content) {
            if (member.name.equals(options.valueTag)) {
                escape(member, false);
            } else {
                hasChildren = true;
                startLine(depth + 1);
                element(member, depth + 1);
            }
        }
        if (hasChildren) {
            startLine(depth);
        }
        out.append("</").append(element.name).append('>');
    }

    private List<Member> members(Member whole) {
        if (whole.isNull() || whole.values instanceof BytesVector) {
            return List.of(new Member(options.valueTag, ScalarType.STRING, whole.values, whole.row));
        }
        if (!(whole.type instanceof StructType struct)) {
            return elements(whole, itemTag);
        }
        List<Member> members = new ArrayList<>();
        for (Field field : struct.fields()) {
            members.add(new Member(
                    field.name(), field.type(), ((StructVector) whole.values).field(members.size()), whole.row));
        }
        return members;
    }

    /** The entries of a map under their keys, or the elements of an array under one name. */
    private static List<Member> elements(Member whole, String name) {
        ArrayVector arrays = (ArrayVector) whole.values;
        List<Member> members = new ArrayList<>();
        for (int i = arrays.offsets()[whole.row]; i < arrays.offsets()[whole.row + 1]; i++) {
            if (whole.type instanceof MapType map && arrays.elements() instanceof StructVector entries) {
                String key = text(new Member(whole.name, map.key(), entries.field(0), i));
                members.add(new Member(key, map.value(), entries.field(1), i));
            } else {
                members.add(new Member(name, ((ArrayType) whole.type).element(), arrays.elements(), i));
            }
        }
        return members;
    }

    /** An array repeats its name for each element. */
    private void addContent(Member member, List<Member> content) {
        boolean repeats = member.type instanceof ArrayType && !member.isNull();
        for (Member each : repeats ? elements(member, member.name) : List.of(member)) {
            if (isWritten(each)) {
                content.add(each);
            }
        }
    }

    private boolean isWritten(Member member) {
        return !member.isNull() || options.nullValue != null;
    }

    private static String text(Member member) {
        if (member.values instanceof BytesVector texts) {
            return texts.get(member.row).toString();
        }
        throw INVALID.error("In the field %s, a nested value stands where XML needs a text.", member.name);
    }

    private void startLine(int depth) {
        if (!indent.isEmpty()) {
            out.append('\n').repeat(indent, depth);
        }
    }

    private String valid(String name) {
        if (validNames.add(name) && !NAME.matcher(name).matches()) {
            throw INVALID.error("%s cannot be the name of an XML element or attribute.", TextErrors.shown(name));
        }
        return name;
    }

    private void escape(Member member, boolean isAttribute) {
        String text = member.isNull() ? requireNonNull(options.nullValue) : text(member);
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            switch (letter) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append(text.startsWith("]]", i - 2) ? "&gt;" : ">");
                case '"' -> out.append(isAttribute ? "&quot;" : "\"");
                case '\r' -> out.append("&#xd;");
                case '\n' -> out.append(isAttribute ? "&#xa;" : "\n");
                case '\t' -> out.append(isAttribute ? "&#x9;" : "\t");
                default -> {
                    if (letter < ' ') {
                        throw INVALID.error("XML cannot hold the control character in %s.", TextErrors.shown(text));
                    }
                    out.append(letter);
                }
            }
        }
    }
}

package dev.mullion.formats.xml;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.CorruptRecords;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.Mode;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.text.BadText;
import dev.mullion.formats.xml.XmlOptions.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/** Reads each text's root element as a struct, on one thread. A fault leaves the fields from there on NULL. */
public final class XmlReader {
    /** A value is an object until the batch ends. */
    private static final int VALUE_BYTES = 32;

    private final XmlParser parser = new XmlParser();
    private final StructType schema;
    private final Mode mode;
    private final XmlOptions options;
    private final XmlScalars scalars;
    private final boolean isCaseSensitive;
    private final int corruptField;
    private final LongConsumer limit;
    private final IdentityHashMap<StructType, Integer> widths = new IdentityHashMap<>();
    private long bytes;

    /** @param limit learns about how many bytes the values take, and may refuse by throwing */
    public XmlReader(StructType schema, Mode mode, FormatOptions written, LongConsumer limit) {
        this.limit = limit;
        this.schema = schema;
        this.mode = mode;
        options = new XmlOptions(written);
        scalars = new XmlScalars(written);
        isCaseSensitive = written.settings().caseSensitive();
        corruptField = CorruptRecords.indexIn(schema, written);
    }

    public Vector read(BytesVector texts) {
        List<@Nullable Object> rows = new ArrayList<>(texts.size());
        for (int row = 0; row < texts.size(); row++) {
            rows.add(texts.isNull(row) ? null : read(texts.get(row).toString()));
        }
        return Values.toVector(schema, rows);
    }

    private List<@Nullable Object> read(String text) {
        List<@Nullable Object> fields = emptyRow(schema);
        try {
            fill(fields, parser.parse(text).getDocumentElement(), schema);
        } catch (MullionException fault) {
            if (fault.isLimit()) {
                throw fault;
            }
            if (mode == Mode.FAILFAST) {
                throw fault.hint(TextErrors.TO_GET_NULL);
            }
            if (corruptField >= 0) {
                fields.set(corruptField, text);
            }
        }
        return fields;
    }

    /** An array field collects the members of its name, and any other field keeps the last. */
    @SuppressWarnings("unchecked") // The lists in array fields are made here.
    private void fill(List<@Nullable Object> fields, Element element, StructType type) {
        for (Member member : options.members(element)) {
            int index = indexOf(member.name(), type);
            DataType wanted = index < 0 ? null : type.fields().get(index).type();
            if (wanted instanceof ArrayType array) {
                Object value = value(member, array.element());
                if (fields.get(index) == null) {
                    fields.set(index, new ArrayList<>());
                }
                ((List<@Nullable Object>) requireNonNull(fields.get(index))).add(value);
            } else if (wanted != null) {
                fields.set(index, value(member, wanted));
            }
        }
    }

    private @Nullable Object value(Member member, DataType type) {
        bytes += VALUE_BYTES + (type instanceof StructType struct ? Long.BYTES * width(struct) : 0);
        limit.accept(bytes);
        Element element = member.element();
        if (element != null && type instanceof StructType struct) {
            List<@Nullable Object> fields = emptyRow(struct);
            fill(fields, element, struct);
            return fields;
        }
        if (element != null && type instanceof MapType map) {
            Map<String, List<@Nullable Object>> entries = new LinkedHashMap<>();
            for (Member entry : options.members(element)) {
                entries.put(entry.name(), Arrays.asList(entry.name(), value(entry, map.value())));
            }
            return entries.isEmpty() ? null : List.copyOf(entries.values());
        }
        if (element != null && type instanceof ArrayType array) {
            List<@Nullable Object> items = new ArrayList<>();
            options.members(element).forEach(item -> items.add(value(item, array.element())));
            return items;
        }
        String text = options.textOf(member);
        if (text.equals(options.nullValue) || (text.isEmpty() && element != null && type != ScalarType.STRING)) {
            return null;
        }
        try {
            return scalars.parse(text, type);
        } catch (BadText fault) {
            throw TextErrors.MALFORMED.error(
                    "In the XML field %s, %s is not a valid %s.", member.name(), TextErrors.shown(text), type.sql());
        }
    }

    /** A field that is missing takes room too. */
    private long width(StructType type) {
        return widths.computeIfAbsent(type, StructType::width);
    }

    private int indexOf(String name, StructType type) {
        for (int i = 0; i < type.fields().size(); i++) {
            String field = type.fields().get(i).name();
            if (isCaseSensitive ? field.equals(name) : field.equalsIgnoreCase(name)) {
                return i;
            }
        }
        return -1;
    }

    private static List<@Nullable Object> emptyRow(StructType type) {
        return Arrays.asList(new @Nullable Object[type.fields().size()]);
    }
}

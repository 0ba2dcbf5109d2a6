package dev.mullion.connector.files.hivetext;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.text.Utf8Check;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Turns lines into columns, a level of nesting at a time. One thread uses it. */
final class HiveTextDecoder {
    /** Hears of a malformed row. If it returns, what could not be read is NULL. */
    interface Faults {
        void report(int row, String reason);
    }

    private final HiveTextLayout layout;
    private final StructType schema;
    private final Faults faults;
    private final byte[] nullText;
    private final int escape;
    private final Map<DataType, UnaryOperator<Vector>> parsers = new HashMap<>();
    private final Utf8Check utf8 = new Utf8Check();
    private byte[] text = new byte[0];
    private String column = "";

    HiveTextDecoder(HiveTextLayout layout, StructType schema, Faults faults) {
        this.layout = layout;
        this.schema = schema;
        this.faults = faults;
        nullText = layout.nullText().getBytes(UTF_8);
        escape = layout.escape();
    }

    Batch decode(BytesVector lines, List<Integer> fields) {
        text = lines.data();
        Spans whole = new Spans(lines.size());
        for (int row = 0; row < lines.size(); row++) {
            whole.add(lines.offsets()[row], lines.offsets()[row + 1], row);
        }
        Spans[] parts = split(whole, new boolean[lines.size()], schema.fields().size(), layout.requiredColumns(), 0);
        Vector[] columns = new Vector[fields.size()];
        for (int index = 0; index < columns.length; index++) {
            Field field = schema.fields().get(fields.get(index));
            column = field.name();
            columns[index] = decode(parts[fields.get(index)], field.type(), 1);
        }
        return new Batch(lines.size(), columns);
    }

    private Vector decode(Spans spans, DataType type, int level) {
        boolean[] nulls = new boolean[spans.size()];
        for (int index = 0; index < nulls.length; index++) {
            nulls[index] = spans.isAbsent(index)
                    || Arrays.equals(text, spans.start(index), spans.end(index), nullText, 0, nullText.length);
        }
        return switch (type) {
            case StructType struct ->
                struct(spans, nulls, struct, struct.fields().size(), level);
            case ArrayType array -> list(spans, nulls, level, elements -> decode(elements, array.element(), level + 1));
            case MapType map ->
                withUniqueKeys(
                        list(
                                spans,
                                nulls,
                                level,
                                entries -> struct(entries, new boolean[entries.size()], map.entry(), 1, level + 1)),
                        spans,
                        map);
            default -> leaf(spans, nulls, type);
        };
    }

    private StructVector struct(Spans spans, boolean[] nulls, StructType type, int required, int level) {
        Spans[] parts = split(spans, nulls, type.fields().size(), required, level);
        List<Vector> fields = new ArrayList<>();
        for (Field field : type.fields()) {
            fields.add(decode(parts[fields.size()], field.type(), level + 1));
        }
        return new StructVector(nulls.length, fields, Nulls.ifAny(nulls, nulls.length));
    }

    private ArrayVector list(Spans spans, boolean[] nulls, int level, Function<Spans, Vector> decoder) {
        byte separator = layout.separator(level);
        Spans elements = new Spans(spans.size());
        int[] offsets = new int[spans.size() + 1];
        for (int index = 0; index < spans.size(); index++) {
            int end = spans.end(index);
            int start = nulls[index] || spans.start(index) == end ? end + 1 : spans.start(index);
            while (start <= end) {
                int stop = next(separator, start, end);
                elements.add(start, stop, spans.row(index));
                start = stop + 1;
            }
            offsets[index + 1] = elements.size();
        }
        return new ArrayVector(nulls.length, decoder.apply(elements), offsets, Nulls.ifAny(nulls, nulls.length));
    }

    /** Hive keeps the first entry of each key, and none whose key is NULL. */
    private ArrayVector withUniqueKeys(ArrayVector maps, Spans spans, MapType type) {
        FlatVector keys = ((StructVector) maps.elements()).field(0);
        int[] kept = new int[keys.size()];
        int[] offsets = new int[maps.size() + 1];
        int count = 0;
        for (int map = 0; map < maps.size(); map++) {
            Set<Object> seen = new HashSet<>();
            for (int entry = maps.offsets()[map]; entry < maps.offsets()[map + 1]; entry++) {
                Object key = keys instanceof BytesVector texts && !keys.isNull(entry)
                        ? texts.get(entry)
                        : Values.get(keys, entry, type.key());
                if (key != null && seen.add(key)) {
                    kept[count++] = entry;
                } else {
                    faults.report(
                            spans.row(map), "a key of the map in the column %s is NULL or repeated".formatted(column));
                }
            }
            offsets[map + 1] = count;
        }
        return count == keys.size()
                ? maps
                : new ArrayVector(maps.size(), maps.elements().take(kept, count), offsets, maps.nulls());
    }

    private Spans[] split(Spans spans, boolean[] nulls, int count, int required, int level) {
        byte separator = layout.separator(level);
        Spans[] parts = new Spans[count];
        Arrays.setAll(parts, part -> new Spans(spans.size()));
        for (int index = 0; index < spans.size(); index++) {
            int row = spans.row(index);
            int end = spans.end(index);
            int start = spans.start(index);
            int found = 0;
            while (!nulls[index] && found < count && start <= end) {
                int stop = next(separator, start, end);
                parts[found++].add(start, stop, row);
                start = stop + 1;
            }
            // A separator at the very end loses nothing, and many exports have one.
            if (!nulls[index] && (found < required || start < end)) {
                faults.report(
                        row,
                        "%s has %s than %d fields"
                                .formatted(
                                        level == 0 ? "the row" : "a value in the column " + column,
                                        start < end ? "more" : "fewer",
                                        start < end ? count : required));
            }
            while (found < count) {
                parts[found++].addAbsent(row);
            }
        }
        return parts;
    }

    private int next(byte separator, int from, int end) {
        int at = from;
        while (at < end && text[at] != separator) {
            at += text[at] == escape ? 2 : 1;
        }
        return Math.min(at, end);
    }

    private Vector leaf(Spans spans, boolean[] nulls, DataType type) {
        boolean isText = type == ScalarType.STRING || type == ScalarType.BINARY;
        BytesBuilder builder = new BytesBuilder(spans.size());
        for (int index = 0; index < spans.size(); index++) {
            nulls[index] |= !isText && spans.start(index) == spans.end(index);
            if (!nulls[index]) {
                append(spans.start(index), spans.end(index), spans.row(index), isText, builder);
            }
            builder.endRow();
        }
        BytesVector texts = builder.build(Nulls.ifAny(nulls, nulls.length));
        if (type == ScalarType.STRING || texts.size() == 0) {
            return texts.size() == 0 ? Values.empty(type) : texts;
        }
        FlatVector values = parsers.computeIfAbsent(type, to -> layout.converter(ScalarType.STRING, to))
                .apply(texts)
                .flatten();
        for (int index = 0; values.nulls() != null && index < nulls.length; index++) {
            if (values.isNull(index) && !nulls[index]) {
                faults.report(
                        spans.row(index),
                        "%s is not a valid %s for the column %s"
                                .formatted(TextErrors.shown(texts.get(index).toString()), type.sql(), column));
            }
        }
        return values;
    }

    private void append(int start, int end, int row, boolean isText, BytesBuilder builder) {
        if (isText && utf8.firstInvalid(text, start, end) >= 0) {
            faults.report(row, "the column %s is not valid UTF-8".formatted(column));
            builder.append(new Bytes(text, start, end).toString());
        } else if (escape == HiveTextLayout.NO_ESCAPE) {
            builder.append(text, start, end);
        } else {
            int at = start;
            while (at < end) {
                boolean isEscaped = text[at] == escape && at + 1 < end;
                byte plain = text[isEscaped ? at + 1 : at];
                builder.append(
                        isEscaped && plain == 'n' ? (byte) '\n' : isEscaped && plain == 'r' ? (byte) '\r' : plain);
                at += isEscaped ? 2 : 1;
            }
        }
    }
}

package dev.mullion.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.lines.TextWindow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns texts that are one record each, such as messages, into batches, on one thread. */
public final class CsvDecoder {
    /** Room for reading whole words past the last value. */
    private final StructType schema;

    private final CsvOptions options;
    private final int comment;
    private final int[] wanted;
    private final Converter[] converters;
    private final Fields fields;
    private final BytesBuilder line = new BytesBuilder(1);
    private final BytesBuilder values = new BytesBuilder(1);
    private final Map<Integer, String> faults = new HashMap<>();

    /** For each wanted column, the span of each row's value. */
    private final long[][] spans;

    private int size;

    /** Reads the fields at the {@code wanted} positions of the schema. */
    public CsvDecoder(StructType schema, CsvOptions options, List<Integer> wanted) {
        this.schema = schema;
        this.options = options;
        this.wanted = wanted.stream().mapToInt(Integer::intValue).toArray();
        converters = wanted.stream()
                .map(schema.types()::get)
                .map(type -> Converter.of(new Column("", type, options.patternFor(type), null, false), options.zone()))
                .toArray(Converter[]::new);
        spans = new long[wanted.size()][0];
        comment = options.dialect().comment();
        fields = new Fields(options.dialect(), options.dialect().escape());
        start();
    }

    /** Adds a row, unless the text is a comment, or is empty and so cannot be several fields. It may end with a line break. */
    public void add(byte[] text) {
        int end = text.length;
        while (end > 0 && TextWindow.isLineBreak(text[end - 1])) {
            end--;
        }
        int width = schema.fields().size();
        if (end == 0 ? width > 1 : (text[0] & 0xFF) == comment) {
            return;
        }
        line.advanceTo(0);
        line.append(text, 0, end);
        line.append((byte) '\n');
        fields.readMessage(line.reserve(1), end);
        if (fields.fault() != Fields.Fault.NONE) {
            faults.put(size, "the quotes of field " + (fields.faultyField() + 1) + " are broken");
        } else if (fields.count() != Math.max(1, width)) {
            faults.put(size, "there are " + fields.width() + " fields, not " + width);
        }
        for (int column = 0; column < wanted.length; column++) {
            spans[column] = Growth.ensure(spans[column], size + 1);
            spans[column][size] = wanted[column] < fields.count() ? keep(wanted[column]) : Cells.MISSING;
        }
        size++;
    }

    /** The number of rows that {@link #take} would give. */
    public int size() {
        return size;
    }

    /**
     * The rows so far, in which what cannot be read is NULL. The decoder then starts again.
     *
     * @param malformed gets the first fault of each row that has one
     */
    public Batch take(Map<Integer, String> malformed) {
        byte[] text = values.reserve(Cells.PADDING);
        byte[] nullValue = options.nullValue().getBytes(UTF_8);
        Vector[] columns = new Vector[wanted.length];
        for (int column = 0; column < columns.length; column++) {
            Field field = schema.fields().get(wanted[column]);
            Cells cells = new Cells(text, spans[column], 0, size);
            boolean keepsEmpty = options.keepsEmptyText() && field.type() == ScalarType.STRING;
            columns[column] = converters[column].convert(
                    cells,
                    keepsEmpty ? cells.nullsOfText(nullValue) : cells.nulls(nullValue),
                    row -> faults.putIfAbsent(
                            row,
                            "in %s, %s is not a valid %s"
                                    .formatted(
                                            field.name(),
                                            TextErrors.shown(cells.get(row)),
                                            field.type().sql())));
        }
        Batch rows = new Batch(size, columns);
        malformed.putAll(faults);
        start();
        return rows;
    }

    private long keep(int field) {
        int start = values.position();
        values.append(fields.values(), fields.start(field), fields.end(field));
        return Cells.span(start, values.position(), fields.isQuoted(field));
    }

    private void start() {
        size = 0;
        faults.clear();
        values.advanceTo(0);
        // The first two places mark a quoted empty field and a missing one.
        values.append("  ");
    }
}

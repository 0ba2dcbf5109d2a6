package dev.mullion.formats.csv;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.lines.TextFile;
import dev.mullion.formats.lines.TextWindow;
import dev.mullion.formats.text.Appearance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Some records of a file, as one dialect reads them.
 *
 * @param start where its text starts, after any byte order mark
 */
record Sample(Dialect dialect, long start, List<Row> rows) {
    /** Spark's limit. */
    static final int MAX_COLUMNS = 20_480;

    private static final int MAX_BYTES = 1 << 20;

    /** A record, which ends at the offset {@code end}. */
    record Row(List<Bytes> values, long end, Fields.Fault fault, boolean spansLines) {
        int width() {
            return values.size();
        }

        Appearance appearance(int field) {
            return field < width() ? Appearance.of(values.get(field).toString()) : Appearance.BLANK;
        }

        boolean isFilled(int field) {
            return field < width() && !values.get(field).toString().isBlank();
        }

        long filled() {
            return IntStream.range(0, width()).filter(this::isFilled).count();
        }

        /** Whether the field could name a column. */
        boolean isName(int field) {
            return !appearance(field).isValue()
                    && isFilled(field)
                    && values.get(field).toString().codePoints().anyMatch(c -> Character.isLetter(c) || c == '#');
        }
    }

    /** Reads {@code count} records, or as many as lie in the first megabyte, but at least {@code needed}. */
    static Sample of(TextFile file, Dialect dialect, long from, int needed, int count) {
        RecordParser parser = new RecordParser(dialect, RecordParser.ANY_WIDTH, true);
        List<Row> rows = new ArrayList<>();
        try (TextWindow window = TextWindow.at(file, from)) {
            long start = window.offset();
            while (rows.size() < needed || (rows.size() < count && window.offset() - start < MAX_BYTES)) {
                long offset = window.offset();
                Fields fields = parser.next(window);
                if (fields == null) {
                    break;
                }
                if (fields.fault() == Fields.Fault.TOO_LONG) {
                    throw TextErrors.tooLong(file, offset, TextWindow.MAX_RECORD);
                }
                if (fields.count() > MAX_COLUMNS && !rows.isEmpty()) {
                    break;
                }
                rows.add(new Row(values(file, fields), window.offset(), fields.fault(), fields.spansLines()));
            }
            return new Sample(dialect, start, rows);
        }
    }

    private static List<Bytes> values(TextFile file, Fields fields) {
        if (fields.count() > MAX_COLUMNS) {
            throw CsvErrors.tooWide(file, fields.width(), MAX_COLUMNS);
        }
        byte[] text = Arrays.copyOf(fields.values(), fields.end(fields.count() - 1));
        List<Bytes> values = new ArrayList<>(fields.count());
        for (int field = 0; field < fields.count(); field++) {
            values.add(new Bytes(text, fields.start(field), fields.end(field)));
        }
        return values;
    }
}

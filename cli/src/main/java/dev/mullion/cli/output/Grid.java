package dev.mullion.cli.output;

import dev.mullion.columns.error.DisplayWidth;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lays rows out in aligned columns. It holds one page of rows at a time, so a result of any size fits in memory. If a
 * later page needs wider columns, the heading is drawn again.
 */
final class Grid {
    private static final int PAGE_ROWS = 10_000;
    private static final int PAGE_CHARACTERS = 4 << 20;

    /** A longer value is written in full, but the other rows are not padded to match it. */
    private static final int MAX_WIDTH = 200;

    private static final int USUAL_DIGITS = 8;

    private final Writer out;
    private final List<Field> fields;
    private final String[] heading;
    private final int[] widths;
    private final List<String[]> page = new ArrayList<>();
    private long pageCharacters;
    private long rows;
    private boolean headingDue = true;

    /** @param live whether rows are shown as they come, so that columns must start with room for later values */
    Grid(StructType schema, boolean live, Writer out) {
        this.out = out;
        fields = schema.fields();
        widths = schema.types().stream()
                .mapToInt(type -> live ? usualWidth(type) : 0)
                .toArray();
        heading = measure(schema.names().toArray(new String[0]));
    }

    private static int usualWidth(DataType type) {
        if (type == ScalarType.TIMESTAMP || type == ScalarType.TIMESTAMP_NTZ) {
            return "2024-02-29 13:45:30.123".length();
        }
        if (type == ScalarType.DOUBLE) {
            return String.valueOf(-Math.PI).length();
        }
        return type.isNumeric() ? USUAL_DIGITS : 0;
    }

    void add(@Nullable String[] row) throws IOException {
        page.add(measure(row));
        rows++;
        if (page.size() == PAGE_ROWS || pageCharacters > PAGE_CHARACTERS) {
            writePage();
        }
    }

    /** Shows the rows so far without waiting for their page to fill. */
    void flush() throws IOException {
        writePage();
        out.flush();
    }

    void finish() throws IOException {
        writePage();
        if (rows > 0) {
            writeRule();
        }
        out.write(rows == 1 ? "1 row\n" : rows + " rows\n");
    }

    private String[] measure(@Nullable String[] values) {
        String[] cells = new String[values.length];
        for (int i = 0; i < cells.length; i++) {
            String value = values[i];
            cells[i] = value == null ? "NULL" : TerminalText.line(value);
            pageCharacters += cells[i].length() + 1;
            int width = Math.min(DisplayWidth.of(cells[i]), MAX_WIDTH);
            if (width > widths[i]) {
                widths[i] = width;
                headingDue = true;
            }
        }
        return cells;
    }

    private void writePage() throws IOException {
        if (headingDue) {
            writeRule();
            writeRow(heading);
            writeRule();
            headingDue = false;
        }
        for (String[] cells : page) {
            writeRow(cells);
        }
        page.clear();
        pageCharacters = 0;
    }

    private void writeRule() throws IOException {
        StringBuilder line = new StringBuilder("+");
        for (int width : widths) {
            line.repeat('-', width + 2).append('+');
        }
        out.append(line.append('\n'));
    }

    private void writeRow(String[] cells) throws IOException {
        StringBuilder line = new StringBuilder("|");
        for (int i = 0; i < cells.length; i++) {
            int padding = Math.max(0, widths[i] - DisplayWidth.of(cells[i]));
            int before = fields.get(i).type().isNumeric() ? padding : 0;
            line.repeat(' ', before + 1)
                    .append(cells[i])
                    .repeat(' ', padding - before + 1)
                    .append('|');
        }
        out.append(line.append('\n'));
    }
}

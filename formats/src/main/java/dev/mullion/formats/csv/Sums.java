package dev.mullion.formats.csv;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.formats.csv.Sample.Row;
import dev.mullion.formats.lines.TextWindow;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds up one column in one way of writing numbers, to check a row that may hold totals. */
final class Sums {
    private final int field;
    private final Numerals numerals;
    private final byte[] plain = new byte[Numerals.MAX_LENGTH];
    private final @Nullable BigDecimal claimed;
    private BigDecimal sum = BigDecimal.ZERO;
    private int terms;

    private Sums(Row totals, int field, Numerals numerals) {
        this.field = field;
        this.numerals = numerals;
        Bytes value = totals.values().get(field);
        claimed = parse(value.array(), value.start(), value.end());
    }

    /** Whether a number of {@code totals}, which starts at {@code end}, is the sum of two or more above it. */
    static boolean holds(FileHead head, Row totals, long end) {
        List<Sums> columns = new ArrayList<>();
        for (int field = 0; field < totals.width(); field++) {
            for (Numerals numerals : Numerals.values()) {
                columns.add(new Sums(totals, field, numerals));
            }
        }
        columns.removeIf(column -> column.claimed == null || column.claimed.signum() == 0);
        RecordParser parser = new RecordParser(head.shape().dialect(), head.width(), true);
        try (TextWindow window = new TextWindow(head.file(), head.dataStart(), true, TextWindow.USUAL_SIZE)) {
            for (Fields row; !columns.isEmpty() && (row = parser.next(window)) != null && window.offset() <= end; ) {
                for (Sums column : columns) {
                    column.add(row);
                }
            }
        }
        return columns.stream().anyMatch(Sums::isAsClaimed);
    }

    private void add(Fields row) {
        BigDecimal term = field < row.count() ? parse(row.values(), row.start(field), row.end(field)) : null;
        if (term != null) {
            sum = sum.add(term);
            terms++;
        }
    }

    /** A spreadsheet adds doubles, and rounds a fraction only to show it. */
    private boolean isAsClaimed() {
        if (claimed == null || terms < 2) {
            return false;
        }
        double rounding =
                Math.max(claimed.scale(), sum.scale()) > 0 ? claimed.ulp().doubleValue() : 0;
        return sum.subtract(claimed).abs().doubleValue() <= rounding + 1e-12 * Math.abs(claimed.doubleValue());
    }

    private @Nullable BigDecimal parse(byte[] text, int start, int end) {
        String number = new String(plain, 0, numerals.toPlain(text, start, end, plain), US_ASCII);
        return number.matches("[-+]?\\d+(\\.\\d+)?") ? new BigDecimal(number) : null;
    }
}

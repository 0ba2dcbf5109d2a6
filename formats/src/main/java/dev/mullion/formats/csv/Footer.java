package dev.mullion.formats.csv;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.formats.csv.Sample.Row;
import dev.mullion.formats.lines.Records;
import dev.mullion.formats.lines.Stretch;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.lines.TextFile;
import dev.mullion.formats.lines.TextWindow;
import dev.mullion.formats.text.Appearance;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What stands below the data of a file.
 *
 * @param start the offset at which the data ends
 */
record Footer(long start, List<String> notices) {
    private static final Footer NONE = new Footer(CsvPiece.TO_THE_END, List.of());

    private static final Pattern TOTAL = Pattern.compile(
            "(?iu)\\s*((grand |overall )?totals?|sum|summe|gesamt(summe|ergebnis)?|total général|total general|totale"
                    + "|totaal|summa|suma|razem|итого|[合总總小] ?[计計]|합계)\\s*[:：]?\\s*");

    /** The last line of a file is looked for in so many bytes. */
    private static final int TAIL = 16 << 10;

    /** A file that must be decoded from its start, or summed up without a label, is looked at up to this size. */
    private static final long SPREADSHEET_SIZE = 32 << 20;

    /** The rows that the option skipFooter counts, or else a last row that calls itself a total and is one. */
    static Footer of(FileHead head, CsvOptions options) {
        TextFile file = head.file();
        if (options.skipFooter().isPresent()) {
            return ofLastRows(head, options.skipFooter().getAsInt());
        }
        boolean isSmall = !file.isGzip() && file.length() <= SPREADSHEET_SIZE;
        if (!options.tidies(file) || head.width() < 2 || !(isSmall || file.isSeekable())) {
            return NONE;
        }
        long start = startOfLastLine(head);
        List<Row> rows = start < 0
                ? List.of()
                : Sample.of(file, head.shape().dialect(), start, 1, 1).rows();
        return rows.isEmpty() ? NONE : judge(head, rows.getFirst(), start, isSmall);
    }

    private static Footer judge(FileHead head, Row last, long start, boolean isSmall) {
        List<Integer> filled =
                IntStream.range(0, last.width()).filter(last::isFilled).boxed().toList();
        boolean isLabelled = !filled.isEmpty()
                && TOTAL.matcher(last.values().get(filled.getFirst()).toString())
                        .matches();
        boolean isBare = !last.isFilled(0)
                && filled.stream().allMatch(field -> last.appearance(field).isValue());
        if (isLabelled || (isBare && isSmall)) {
            boolean addsUp = Sums.holds(head, last, start);
            if (isLabelled && addsUp) {
                return new Footer(
                        start,
                        notice(head, start, "is left out, because it holds the totals of the rows above", "keep", 0));
            }
            if (isLabelled || addsUp) {
                return new Footer(
                        NONE.start, notice(head, start, "may hold totals, and is read as data", "leave out", 1));
            }
        } else if (head.width() > 2 && filled.equals(List.of(0)) && last.appearance(0) == Appearance.TEXT) {
            return new Footer(NONE.start, notice(head, start, "may be a note, and is read as data", "leave out", 1));
        }
        return NONE;
    }

    private static List<String> notice(FileHead head, long start, String finding, String verb, int rows) {
        return List.of("%s: the last row %s. To %s that row, set the option skipFooter to %d."
                .formatted(TextErrors.place(head.file(), start), finding, verb, rows));
    }

    /** Of the last line of data that has a letter or a digit, or -1. */
    private static long startOfLastLine(FileHead head) {
        TextFile file = head.file();
        long from = file.isSeekable() ? Math.max(0, file.length() - TAIL) : 0;
        long last = -1;
        try (Records lines = new Stretch(file, null, from, Long.MAX_VALUE).open(TextWindow.MAX_RECORD)) {
            while (lines.next()) {
                String line = new Bytes(lines.text(), lines.start(), lines.end()).toString();
                if (lines.offset() >= head.dataStart() && line.chars().anyMatch(Character::isLetterOrDigit)) {
                    last = lines.offset();
                }
            }
        }
        return last;
    }

    private static Footer ofLastRows(FileHead head, int count) {
        if (count == 0) {
            return NONE;
        }
        RecordParser parser = new RecordParser(head.shape().dialect(), head.width(), true);
        Deque<Long> starts = new ArrayDeque<>();
        try (TextWindow window = new TextWindow(head.file(), head.dataStart(), true, TextWindow.USUAL_SIZE)) {
            for (long start = window.offset(); parser.next(window) != null; start = window.offset()) {
                starts.addLast(start);
                if (starts.size() > count) {
                    starts.removeFirst();
                }
            }
        }
        return starts.isEmpty() ? NONE : new Footer(starts.getFirst(), List.of());
    }
}

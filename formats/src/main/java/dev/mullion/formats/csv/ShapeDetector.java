package dev.mullion.formats.csv;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.formats.csv.Sample.Row;
import dev.mullion.formats.lines.Records;
import dev.mullion.formats.lines.Stretch;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.lines.TextFile;
import dev.mullion.formats.lines.TextWindow;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out from a file's first records its delimiter and where its header is, unless options state those. */
final class ShapeDetector {
    /** Of two that fit equally well the first wins: values hold commas more often than tabs or semicolons. */
    private static final List<String> DELIMITERS = List.of("\t", ";", ",", "|");

    /** The line by which a file tells Excel its delimiter. */
    private static final Pattern SEP_LINE = Pattern.compile("\"?sep=([^\"])\"?[,;\\t ]*", Pattern.CASE_INSENSITIVE);

    private static final int SAMPLED_RECORDS = 100;

    private final TextFile file;
    private final CsvOptions options;
    private final boolean tidies;
    private long start;
    private @Nullable String announced;

    private ShapeDetector(TextFile file, CsvOptions options) {
        this.file = file;
        this.options = options;
        tidies = options.tidies(file);
    }

    /** The shape of a file, which has the delimiter of {@code first}, and a header if that has one. */
    static Shape detect(TextFile file, CsvOptions options, @Nullable Shape first) {
        ShapeDetector detector = new ShapeDetector(file, options);
        detector.skipLines();
        return detector.detect(first);
    }

    private void skipLines() {
        int skipped = options.skipRows().orElse(0);
        if (skipped == 0 && !tidies) {
            return;
        }
        try (Records lines = Stretch.whole(file, null).open(TextWindow.MAX_RECORD)) {
            boolean hasLine = lines.next();
            if (hasLine && tidies) {
                Matcher sep = SEP_LINE.matcher(new Bytes(lines.text(), lines.start(), lines.end()).toString());
                announced = sep.matches() ? sep.group(1) : null;
                skipped = options.skipRows().orElse(announced == null ? 0 : 1);
            }
            for (int line = 0; hasLine && line < skipped; line++) {
                start = lines.offset() + lines.end() - lines.start();
                hasLine = lines.next();
            }
        }
    }

    private Shape detect(@Nullable Shape first) {
        Dialect stated = options.dialect().skippingEmptyRows(tidies);
        List<String> delimiters = delimiters(first);
        boolean hasHeader = first == null ? options.header() : first.headerRows() > 0;
        boolean asksForHeader = first == null && options.detectsAll();
        if (!tidies && !asksForHeader && delimiters.size() == 1) {
            int headerRows = hasHeader ? options.headerRows().orElse(1) : 0;
            return new Shape(stated.withDelimiter(delimiters.getFirst()), start, headerRows, List.of());
        }
        boolean seeksTitles =
                tidies && (hasHeader || asksForHeader) && options.skipRows().isEmpty();
        Heading best = null;
        for (String delimiter : delimiters) {
            Heading heading = new Heading(sample(stated.withDelimiter(delimiter)), seeksTitles);
            if (best == null || heading.fit() > best.fit() || (best.fit() == 0 && delimiter.equals(","))) {
                best = heading;
            }
        }
        Heading chosen = Objects.requireNonNull(best);
        return shapeOf(chosen, asksForHeader ? chosen.hasHeader() : hasHeader);
    }

    private List<String> delimiters(@Nullable Shape first) {
        if (first != null) {
            return List.of(first.dialect().delimiter());
        }
        if (!options.detectsDelimiter()) {
            return List.of(options.dialect().delimiter());
        }
        return announced == null ? DELIMITERS : List.of(announced);
    }

    private Shape shapeOf(Heading heading, boolean hasHeader) {
        List<String> notices = new ArrayList<>();
        List<Row> rows = heading.sample().rows();
        int titles = heading.titles();
        long tableStart = titles == 0 ? start : rows.get(titles - 1).end();
        if (heading.hasDoubtfulTitles()) {
            notices.add("%s: this row is taken for the header, and those above it for titles. The option skipRows says"
                            .formatted(TextErrors.place(file, rows.get(titles).end() - 1))
                    + " how many lines lie above the header.");
        }
        int headerRows = hasHeader ? options.headerRows().orElse(1) : 0;
        if (hasHeader && tidies && options.headerRows().isEmpty() && heading.hasSecondHeader()) {
            headerRows = 2;
            notices.add("%s: this row is left out, because it holds units or names. To read it as data, set the option"
                            .formatted(
                                    TextErrors.place(file, rows.get(titles + 1).end() - 1))
                    + " headerRows to 1, or to take it for the header, skipRows.");
        }
        return new Shape(heading.sample().dialect(), tableStart, headerRows, notices);
    }

    private Sample sample(Dialect dialect) {
        Sample sample = Sample.of(file, dialect, start, 1, SAMPLED_RECORDS);
        long padded = sample.rows().stream().filter(ShapeDetector::isPadded).count();
        return tidies && !options.statesTrimming() && 2 * padded > sample.rows().size()
                ? Sample.of(file, dialect.trimming(), start, 1, SAMPLED_RECORDS)
                : sample;
    }

    /** Whether a space stands beside each delimiter, as people type it. */
    private static boolean isPadded(Row row) {
        for (int field = 1; field < row.width(); field++) {
            Bytes left = row.values().get(field - 1);
            Bytes right = row.values().get(field);
            boolean spaceBefore = left.length() > 0 && left.array()[left.end() - 1] == ' ';
            if (!spaceBefore && right.length() > 0 && right.array()[right.start()] != ' ') {
                return false;
            }
        }
        return row.width() > 1 && row.values().stream().skip(1).anyMatch(value -> value.length() > 0);
    }
}

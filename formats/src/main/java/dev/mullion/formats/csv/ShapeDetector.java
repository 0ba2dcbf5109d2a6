package dev.mullion.formats.csv;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.formats.csv.Sample.Row;
import dev.mullion.formats.lines.TextFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Works out from a file's first records its delimiter, and whether it has a title and a header. */
final class ShapeDetector {
    /** Of two that fit equally well the first wins: values hold commas more often than tabs or semicolons. */
    private static final List<String> DELIMITERS = List.of("\t", ";", ",", "|");

    private static final int SAMPLED_RECORDS = 100;
    private static final int MAX_TITLES = 10;

    private final TextFile file;
    private final CsvOptions options;
    private final TimeSpellings spellings;

    /** What the types of the values say about a row. */
    private enum Looks {
        /** Text stands above a column of numbers or dates. */
        HEADER,
        /** It has numbers or dates, and fits the columns below. */
        DATA,
        /** All is text. */
        EITHER
    }

    private ShapeDetector(TextFile file, CsvOptions options) {
        this.file = file;
        this.options = options;
        spellings = new TimeSpellings(options);
    }

    static Shape detect(TextFile file, CsvOptions options) {
        return new ShapeDetector(file, options).detect();
    }

    private Shape detect() {
        Sample best = sample(",");
        int bestTitles = 0;
        double bestFit = 0;
        for (String delimiter : DELIMITERS) {
            Sample sample = sample(delimiter);
            int titles = options.header() || options.detectsAll() ? titles(sample) : 0;
            double fit = fit(sample.rows().subList(titles, sample.rows().size()));
            if (fit > bestFit) {
                best = sample;
                bestTitles = titles;
                bestFit = fit;
            }
        }
        boolean header = options.detectsAll()
                ? !best.rows().isEmpty() && looks(best, bestTitles) != Looks.DATA
                : options.header();
        return new Shape(best.dialect(), bestTitles, header);
    }

    private Sample sample(String delimiter) {
        Dialect dialect = options.dialect().withDelimiter(delimiter);
        Sample sample = Sample.of(file, dialect, 1, SAMPLED_RECORDS);
        long padded = sample.rows().stream().filter(ShapeDetector::isPadded).count();
        return options.detectsAll() && 2 * padded > sample.rows().size()
                ? Sample.of(file, dialect.trimming(), 1, SAMPLED_RECORDS)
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

    /** The share of the rows that are as wide as the first, or 0 if that is not divided at all. */
    private static double fit(List<Row> rows) {
        if (rows.isEmpty() || rows.getFirst().width() < 2) {
            return 0;
        }
        int width = rows.getFirst().width();
        long fitting = rows.stream()
                .filter(row -> row.width() == width && row.fault() == Fields.Fault.NONE)
                .count();
        return (double) fitting / rows.size();
    }

    /** Counts the leading rows that fill only their first field, if what follows them is clearly a header. */
    private int titles(Sample sample) {
        List<Row> rows = sample.rows();
        int titles = 0;
        while (titles < Math.min(MAX_TITLES, rows.size())
                && rows.get(titles).values().stream().skip(1).allMatch(ShapeDetector::isBlank)) {
            titles++;
        }
        if (titles == 0 || titles + 1 >= rows.size() || rows.get(titles).width() != commonestWidth(rows, titles)) {
            return 0;
        }
        Row next = rows.get(titles);
        Looks looks = looks(sample, titles);
        // Two fields of text may as well be one value, such as "Smith, John", below its column's name.
        boolean names = next.width() > 2 && next.values().stream().noneMatch(ShapeDetector::isBlank);
        return looks == Looks.HEADER || (looks == Looks.EITHER && names) ? titles : 0;
    }

    private static boolean isBlank(Bytes value) {
        return value.toString().isBlank();
    }

    private static int commonestWidth(List<Row> rows, int from) {
        Map<Integer, Integer> counts = new HashMap<>();
        int commonest = rows.get(from).width();
        for (Row row : rows.subList(from, rows.size())) {
            if (counts.merge(row.width(), 1, Integer::sum) > counts.getOrDefault(commonest, 0)) {
                commonest = row.width();
            }
        }
        return commonest;
    }

    private Looks looks(Sample sample, int index) {
        List<Row> first = sample.rows().subList(index, index + 1);
        List<Row> below = sample.rows().subList(index + 1, sample.rows().size());
        if (namesYears(first.getFirst())) {
            return Looks.HEADER;
        }
        Looks looks = Looks.EITHER;
        for (int field = 0; field < first.getFirst().width(); field++) {
            if (isTyped(sample, first, field)) {
                looks = Looks.DATA;
            } else if (isName(first.getFirst().values().get(field)) && isTyped(sample, below, field)) {
                return Looks.HEADER;
            }
        }
        return looks;
    }

    /** Whether the row is like "country, 2020, 2021": names, and then two or more years that follow each other. */
    private static boolean namesYears(Row row) {
        List<String> years = row.values().stream()
                .dropWhile(ShapeDetector::isName)
                .map(Bytes::toString)
                .toList();
        if (years.size() < 2 || years.size() == row.width() || !years.getFirst().matches("(19|20)\\d\\d")) {
            return false;
        }
        int first = Integer.parseInt(years.getFirst());
        return IntStream.range(0, years.size()).allMatch(i -> years.get(i).equals(Integer.toString(first + i)));
    }

    /** A value such as 007 is text too, but it names no column. */
    private static boolean isName(Bytes value) {
        return value.toString().codePoints().anyMatch(Character::isLetter);
    }

    private boolean isTyped(Sample sample, List<Row> rows, int field) {
        TypeGuess guess = new TypeGuess(options, sample.dialect(), spellings);
        for (Row row : rows) {
            if (field < row.width() && row.values().get(field).length() > 0) {
                Bytes value = row.values().get(field);
                guess.add(value.array(), value.start(), value.end());
            }
        }
        return guess.column("").type() != ScalarType.STRING;
    }
}

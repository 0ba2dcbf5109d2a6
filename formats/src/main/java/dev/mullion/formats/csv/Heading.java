package dev.mullion.formats.csv;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.formats.csv.Sample.Row;
import dev.mullion.formats.text.Appearance;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Tells the titles, the header and the data of a sample apart, mostly by where text stands above numbers or dates. */
final class Heading {
    private static final int MAX_TITLES = 20;

    /** So many rows show what a column holds. */
    private static final int ROWS_BELOW = 20;

    private static final int LONGEST_UNIT = 12;

    private final Sample sample;
    private final List<Row> rows;
    private final int titles;
    private final double fit;

    private enum Looks {
        /** Text stands above a column of numbers or dates. */
        HEADER,
        /** It has numbers or dates, and fits the columns below. */
        DATA,
        /** All is text. */
        EITHER
    }

    Heading(Sample sample, boolean seeksTitles) {
        this.sample = sample;
        rows = sample.rows();
        titles = seeksTitles && !rows.isEmpty() ? countTitles() : 0;
        fit = fit(rows.subList(titles, rows.size()));
    }

    Sample sample() {
        return sample;
    }

    /** The number of rows above the table. */
    int titles() {
        return titles;
    }

    /** The share of the table's rows that are as wide as its first, or 0 if that is not divided at all. */
    double fit() {
        return fit;
    }

    boolean hasHeader() {
        return titles > 0 || (!rows.isEmpty() && looks(0) != Looks.DATA);
    }

    /** Whether a row that was taken for a title could also be the header. */
    boolean hasDoubtfulTitles() {
        return titles > 0
                && (typedBelow(titles).isEmpty()
                        || !rows.subList(0, titles).stream().allMatch(Heading::fillsOnlyFirstField));
    }

    /** Whether the row below the header holds units, or the names again in other words. */
    boolean hasSecondHeader() {
        int index = titles + 1;
        if (index + 2 >= rows.size()
                || rows.get(index).width() != rows.get(titles).width()) {
            return false;
        }
        Row row = rows.get(index);
        List<String> cells = row.values().stream().map(Bytes::toString).toList();
        if (cells.stream().map(Appearance::of).anyMatch(Appearance::isValue)) {
            return false;
        }
        List<Integer> typed = typedBelow(index);
        List<String> words = typed.stream()
                .filter(field -> row.appearance(field) == Appearance.TEXT)
                .map(cells::get)
                .toList();
        boolean areUnits = !words.isEmpty()
                && IntStream.range(0, row.width()).allMatch(field -> isUnit(cells.get(field), typed.contains(field)));
        return areUnits
                || (words.size() == typed.size() && words.stream().distinct().count() > 2);
    }

    private static boolean isUnit(String cell, boolean isAboveValues) {
        return cell.strip().matches("-?|\\(.*\\)|\\[.*]") || (isAboveValues && cell.length() <= LONGEST_UNIT);
    }

    private static double fit(List<Row> table) {
        if (table.isEmpty() || table.getFirst().width() < 2) {
            return 0;
        }
        int width = table.getFirst().width();
        long fitting = table.stream()
                .filter(row -> row.width() == width && row.fault() == Fields.Fault.NONE)
                .count();
        return (double) fitting / table.size();
    }

    /** The header is the first row of the table's width with no gaps in it, if the rows above it can be no header. */
    private int countTitles() {
        int width = commonestWidth();
        for (int index = 0; index < Math.min(MAX_TITLES + 1, rows.size() - 1); index++) {
            Row row = rows.get(index);
            if (row.width() != width || fillsOnlyFirstField(row)) {
                continue;
            }
            if (index == 0 && row.filled() == width) {
                return 0;
            }
            List<Integer> typed = typedBelow(index);
            if (isHeader(row, typed)) {
                boolean belowTitles = rows.subList(0, index).stream().allMatch(above -> isTitle(above, row, typed));
                if (!belowTitles || index > 0 || 2 * row.filled() > width) {
                    return belowTitles ? index : 0;
                }
            }
        }
        return 0;
    }

    private static boolean isHeader(Row row, List<Integer> typed) {
        if (typed.isEmpty()) {
            // Two fields of text may as well be one value, such as "Smith, John", below its column's name.
            return row.filled() > 2 && row.filled() >= row.width() - 1;
        }
        return namesYears(row)
                || typed.stream().filter(field -> field > 0 || row.isFilled(0)).allMatch(row::isName);
    }

    private static boolean isTitle(Row row, Row header, List<Integer> typed) {
        return fillsOnlyFirstField(row)
                || (!typed.isEmpty()
                        && row.filled() < header.filled()
                        && (row.width() < header.width()
                                || 2 * row.filled() < header.filled()
                                || typed.stream().anyMatch(field -> field > 0 && !row.isFilled(field))));
    }

    private static boolean fillsOnlyFirstField(Row row) {
        return row.filled() == (row.isFilled(0) ? 1 : 0);
    }

    private int commonestWidth() {
        Map<Integer, Integer> counts = new HashMap<>();
        int commonest = rows.getLast().width();
        for (Row row : rows.reversed()) {
            // However many lines of titles there are, they are not the table.
            int weight = row.width() > 1 ? 1 : 0;
            if (counts.merge(row.width(), weight, Integer::sum) > counts.getOrDefault(commonest, 0)) {
                commonest = row.width();
            }
        }
        return commonest;
    }

    private Looks looks(int index) {
        Row row = rows.get(index);
        if (namesYears(row)) {
            return Looks.HEADER;
        }
        Looks looks = Looks.EITHER;
        for (int field = 0; field < row.width(); field++) {
            if (row.appearance(field).isValue()) {
                looks = Looks.DATA;
            } else if (row.isName(field) && holdsValues(below(index), field)) {
                return Looks.HEADER;
            }
        }
        return looks;
    }

    /** The fields that hold numbers or dates below a row. The next row may hold units, and the last one totals. */
    private List<Integer> typedBelow(int index) {
        List<Row> below = below(index);
        List<Row> inner = below.size() > 2 ? below.subList(1, below.size() - 1) : below;
        return IntStream.range(0, rows.get(index).width())
                .filter(field -> holdsValues(inner, field))
                .boxed()
                .toList();
    }

    private List<Row> below(int index) {
        return rows.subList(index + 1, Math.min(rows.size(), index + 1 + ROWS_BELOW));
    }

    private static boolean holdsValues(List<Row> some, int field) {
        boolean found = false;
        for (Row row : some) {
            Appearance appearance = row.appearance(field);
            if (appearance == Appearance.TEXT) {
                return false;
            }
            found |= appearance.isValue();
        }
        return found;
    }

    /** Whether the row is like "country, 2020, 2021": names, and then two or more years that follow each other. */
    private static boolean namesYears(Row row) {
        List<String> years = IntStream.range(0, row.width())
                .dropWhile(row::isName)
                .mapToObj(field -> row.values().get(field).toString())
                .toList();
        if (years.size() < 2 || years.size() == row.width() || !years.getFirst().matches("(19|20)\\d\\d")) {
            return false;
        }
        int first = Integer.parseInt(years.getFirst());
        return IntStream.range(0, years.size()).allMatch(i -> years.get(i).equals(Integer.toString(first + i)));
    }
}

package dev.mullion.formats.csv;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.formats.csv.TimeSpellings.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The narrowest type that holds all the values seen in a column and alters none of them. */
final class TypeGuess {
    private static final int KEPT_EXAMPLES = 30;
    private static final int LONGEST_EXAMPLE = 200;

    private final CsvOptions options;
    private final String delimiter;
    private final Map<String, Double> words;
    private final TimeSpellings spellings;
    private final NumberGuess withPoint = new NumberGuess(Numerals.POINT);
    private final NumberGuess withComma = new NumberGuess(Numerals.COMMA);
    private final List<String> examples = new ArrayList<>();
    private boolean booleans = true;
    private long times;
    private @Nullable String misfit;

    TypeGuess(CsvOptions options, Dialect dialect, TimeSpellings spellings) {
        this.options = options;
        this.spellings = spellings;
        delimiter = dialect.delimiter();
        words = options.floatingWords();
        times = spellings.all();
    }

    /** Whether no further value can change anything. */
    boolean isSettled() {
        return misfit != null && examples.size() >= KEPT_EXAMPLES;
    }

    /** Takes a value that is not NULL into account. */
    void add(byte[] text, int start, int end) {
        if (examples.size() < KEPT_EXAMPLES) {
            examples.add(example(text, start, end));
        }
        booleans = booleans && ValueParser.isBoolean(text, start, end);
        times = times == 0 ? 0 : spellings.fitting(times, text, start, end);
        if (mayBeNumbers()) {
            NumberShape shape = NumberShape.of(text, start, end);
            if (shape == NumberShape.NONE && !words.isEmpty() && words.containsKey(example(text, start, end))) {
                withPoint.addWord();
                withComma.addWord();
            } else {
                withPoint.add(shape, text, start, end);
                withComma.add(shape, text, start, end);
            }
        }
        if (misfit == null && isText()) {
            misfit = example(text, start, end);
        }
    }

    /** Takes the values of a later part of the column into account. */
    void merge(TypeGuess later) {
        booleans &= later.booleans;
        times &= later.times;
        withPoint.merge(later.withPoint);
        withComma.merge(later.withComma);
        later.examples.stream().limit(KEPT_EXAMPLES - examples.size()).forEachOrdered(examples::add);
        if (misfit == null && isText()) {
            misfit = Objects.requireNonNullElseGet(later.misfit, later.examples::getFirst);
        }
    }

    /** The first values. */
    List<String> examples() {
        return examples;
    }

    /** The value that left no other type than text. */
    @Nullable
    String misfit() {
        return misfit;
    }

    /** Both readings, day first and month first, if all the values allow both. Otherwise none. */
    List<Spelling> rivalDates() {
        Spelling opposite = examples.isEmpty() ? null : spellings.opposite(times);
        return opposite == null ? List.of() : List.of(spellings.first(times), opposite);
    }

    /** Whether all the values are numbers with one decimal mark or the other. */
    boolean mayBeAmounts() {
        return List.of(withPoint, withComma).stream()
                .anyMatch(guess -> guess.type(false) != null && !guess.mayBeCodes());
    }

    /** The way of writing numbers that a fraction in this column proves, if one does. */
    @Nullable
    Numerals provenNumerals() {
        Numerals only = onlyNumerals();
        return only != null && times == 0 && guess(only).hasDecimalMark() ? only : null;
    }

    /** @param proven how the file's other columns write numbers, if they show it */
    Column column(String name, @Nullable Numerals proven) {
        if (examples.isEmpty()) {
            return Column.text(name);
        }
        if (booleans) {
            return new Column(name, ScalarType.BOOLEAN, null, null, true);
        }
        Numerals numerals = numerals(proven);
        DataType number = numerals == null ? null : guess(numerals).type(!options.detectsAll());
        if (numerals != null && number != null) {
            return new Column(name, number, null, guess(numerals).isRewritten() ? numerals : null, true, words);
        }
        if (times == 0 || !rivalDates().isEmpty()) {
            return Column.text(name);
        }
        return new Column(
                name, spellings.first(times).type(), spellings.first(times).pattern(), null, true);
    }

    private @Nullable Numerals numerals(@Nullable Numerals proven) {
        if (options.numerals() != null) {
            return options.numerals();
        }
        Numerals numerals = onlyNumerals();
        if (withPoint.isPossible() && withComma.isPossible()) {
            // 1,234 and 1.234 mean one thing with a decimal point and another with a decimal comma.
            boolean readingsDiffer = withPoint.hasDecimalMark() || withComma.hasDecimalMark();
            // Spreadsheets write semicolons in the countries where the comma is the decimal mark.
            boolean isUsual = !withPoint.isRewritten() && !delimiter.equals(";");
            numerals = !readingsDiffer || (isUsual && proven == null) ? Numerals.POINT : proven;
        }
        return numerals == null || guess(numerals).mayBeCodes() ? null : numerals;
    }

    /** Between commas, "1,5" is more often a list than a fraction. */
    private @Nullable Numerals onlyNumerals() {
        if (withPoint.isPossible()) {
            return withComma.isPossible() ? null : Numerals.POINT;
        }
        return withComma.isPossible() && !delimiter.equals(",") ? Numerals.COMMA : null;
    }

    private NumberGuess guess(Numerals numerals) {
        return numerals == Numerals.POINT ? withPoint : withComma;
    }

    private boolean mayBeNumbers() {
        return withPoint.isPossible() || withComma.isPossible();
    }

    private boolean isText() {
        return !booleans && times == 0 && !mayBeNumbers();
    }

    private static String example(byte[] text, int start, int end) {
        return new Bytes(text, start, Math.min(end, start + LONGEST_EXAMPLE)).toString();
    }
}

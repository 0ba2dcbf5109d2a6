package dev.mullion.formats.csv;

import static dev.mullion.formats.lines.TextErrors.shown;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.formats.csv.TimeSpellings.Spelling;
import dev.mullion.formats.text.Appearance;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Says why a column that a person would take for numbers or dates is not read as those, and what settles it. */
final class ColumnNotices {
    private static final Pattern NAME_OF_DATES =
            Pattern.compile("(?i)date|datum|fecha|日期|时间|timestamp|(\\b|_)(day|week|month|time|at|on)$");

    /** From 1954 to 2064. */
    private static final Pattern RECENT_DAY_NUMBER = Pattern.compile("[2-5]\\d{4}([.,]\\d+)?");

    private ColumnNotices() {}

    /** The sentence that follows the column's name, if there is something to say. */
    static Optional<String> of(Column column, TypeGuess guess) {
        if (guess.examples().isEmpty()) {
            return Optional.empty();
        }
        if (column.type() != ScalarType.STRING) {
            return NAME_OF_DATES.matcher(column.name()).find()
                            && guess.examples().stream().allMatch(RECENT_DAY_NUMBER.asMatchPredicate())
                    ? Optional.of("holds numbers that may be a spreadsheet's dates."
                            + " date_add(DATE '1899-12-30', CAST(n AS INT)) gives their days.")
                    : Optional.empty();
        }
        return reason(guess)
                .map(reason -> "stays text, because " + reason)
                .or(() -> guess.examples().stream()
                        .filter(value -> !value.isBlank() && !value.equals(value.strip()))
                        .findFirst()
                        .map(value -> "keeps the spaces around values such as %s. The options".formatted(shown(value))
                                + " ignoreLeadingWhiteSpace and ignoreTrailingWhiteSpace drop them."));
    }

    private static Optional<String> reason(TypeGuess guess) {
        List<Spelling> rivals = guess.rivalDates();
        if (!rivals.isEmpty()) {
            return Optional.of(
                    "%s is ambiguous: no value shows whether the day or the month comes first. Set the option %s to '%s' or '%s'."
                            .formatted(
                                    shown(guess.examples().getFirst()),
                                    rivals.getFirst().type() == ScalarType.DATE ? "dateFormat" : "timestampFormat",
                                    rivals.getFirst().pattern(),
                                    rivals.getLast().pattern()));
        }
        List<String> values = new ArrayList<>(guess.examples());
        if (guess.mayBeAmounts()) {
            return Optional.of(
                    "the file does not show the decimal mark of %s. Set the option decimalMark to '.' or ','."
                            .formatted(shown(values.stream()
                                    .filter(value -> value.contains(",") || value.contains("."))
                                    .findFirst()
                                    .orElse(values.getFirst()))));
        }
        String misfit = guess.misfit();
        long resembling =
                values.stream().map(Appearance::of).filter(Appearance::isValue).count();
        long other = values.stream()
                .filter(value -> Appearance.of(value) == Appearance.TEXT)
                .count();
        if (misfit == null || resembling == 0 || resembling < other) {
            return Optional.empty();
        }
        values.addFirst(misfit);
        // Digits that are no number, such as 007, are an id, and text is what they should be.
        return values.stream()
                .filter(value -> value.equals(misfit) || !Appearance.of(value).isValue())
                .map(ColumnNotices::blame)
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static Optional<String> blame(String value) {
        String fault = switch (Appearance.of(value)) {
            case NUMBER ->
                value.strip().matches("[-+]?[\\d ]+|\\d+(\\.\\d+){2,}")
                        ? ""
                        : "is not written like the other numbers. The option decimalMark says how numbers are written.";
            case DATE ->
                "is not a date in the spelling of the others, or not in a known one with a year of four digits."
                        + " The options dateFormat and timestampFormat name a spelling.";
            case AMOUNT -> "has a unit, or a sign or digits that are not those of a plain number.";
            case BLANK, MISSING -> "is no number or date. If it means a missing value, set the option nullValue to it.";
            case BOOLEAN, TEXT ->
                "is unlike the other values. If its row is no data, see the options skipRows, headerRows and skipFooter.";
        };
        return fault.isEmpty() ? Optional.empty() : Optional.of(shown(value) + " " + fault);
    }
}

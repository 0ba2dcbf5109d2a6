package dev.mullion.time.pattern;

import static java.time.temporal.ChronoField.AMPM_OF_DAY;
import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.DAY_OF_YEAR;
import static java.time.temporal.ChronoField.HOUR_OF_AMPM;
import static java.time.temporal.ChronoField.HOUR_OF_DAY;
import static java.time.temporal.ChronoField.MINUTE_OF_HOUR;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.time.temporal.ChronoField.SECOND_OF_MINUTE;
import static java.time.temporal.ChronoField.YEAR;

import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses any pattern, slowly. It defines the answers that the faster parsers must give. */
final class JavaTimeParser {
    private final DateTimeFormatter formatter;

    JavaTimeParser(List<Token> tokens) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        append(tokens, Token.hasEra(tokens), builder);
        formatter = builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
    }

    private static void append(List<Token> tokens, boolean hasEra, DateTimeFormatterBuilder builder) {
        for (Token token : tokens) {
            switch (token) {
                case Token.Literal(String text) -> builder.appendLiteral(text);
                case Token.Letters(char letter, int count)
                when letter == 'S' -> builder.appendFraction(NANO_OF_SECOND, 1, count, false);
                case Token.Letters letters ->
                    builder.appendPattern(
                            hasEra ? letters.text() : letters.text().replace('y', 'u'));
                case Token.Section(List<Token> inner) -> {
                    append(inner, hasEra, builder.optionalStart());
                    builder.optionalEnd();
                }
            }
        }
    }

    /** The instant, or the wall-clock time if {@code zone} is null, or {@code INVALID}. */
    long parse(String text, @Nullable Zone zone) {
        try {
            TemporalAccessor fields = formatter.parse(text);
            long date = date(fields).toEpochDay();
            long time = time(fields).toNanoOfDay() / 1000;
            ZoneId named = fields.query(TemporalQueries.zone());
            if (zone == null) {
                return Micros.ofOrInvalid(date, time);
            }
            return (named == null ? zone : Zone.of(named.getId())).instantOrInvalid(date, time);
        } catch (DateTimeException mismatch) {
            return Micros.INVALID;
        }
    }

    private static LocalDate date(TemporalAccessor fields) {
        int year = get(fields, YEAR, 1970);
        if (!fields.isSupported(DAY_OF_YEAR)) {
            return LocalDate.of(year, get(fields, MONTH_OF_YEAR, 1), get(fields, DAY_OF_MONTH, 1));
        }
        LocalDate date = LocalDate.ofYearDay(year, fields.get(DAY_OF_YEAR));
        if (get(fields, MONTH_OF_YEAR, date.getMonthValue()) != date.getMonthValue()
                || get(fields, DAY_OF_MONTH, date.getDayOfMonth()) != date.getDayOfMonth()) {
            throw new DateTimeException("the day of the year disagrees with the month or day");
        }
        return date;
    }

    private static LocalTime time(TemporalAccessor fields) {
        int hour = get(fields, HOUR_OF_DAY, get(fields, HOUR_OF_AMPM, 0) + 12 * get(fields, AMPM_OF_DAY, 0));
        return LocalTime.of(
                hour, get(fields, MINUTE_OF_HOUR, 0), get(fields, SECOND_OF_MINUTE, 0), get(fields, NANO_OF_SECOND, 0));
    }

    private static int get(TemporalAccessor fields, ChronoField field, int absent) {
        return fields.isSupported(field) ? fields.get(field) : absent;
    }
}

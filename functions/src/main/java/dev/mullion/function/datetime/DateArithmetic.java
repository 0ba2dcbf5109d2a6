package dev.mullion.function.datetime;

import static dev.mullion.function.definition.SqlType.BOOLEAN;
import static dev.mullion.function.definition.SqlType.DATE;
import static dev.mullion.function.definition.SqlType.DOUBLE;
import static dev.mullion.function.definition.SqlType.INT;
import static dev.mullion.function.definition.SqlType.TIMESTAMP;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.Sql;
import dev.mullion.function.definition.Strictness;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.Prepared;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.time.Dates;
import dev.mullion.time.Micros;
import dev.mullion.time.TimeCondition;
import dev.mullion.time.Zone;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Moving dates by days and months, and the distance between them. */
final class DateArithmetic {
    private static final Condition ILLEGAL_DAY_OF_WEEK = new Condition("ILLEGAL_DAY_OF_WEEK", "22009");
    private static final Condition NOT_INTEGER = new Condition("SECOND_FUNCTION_ARGUMENT_NOT_INTEGER", "22023");
    private static final List<String> WEEKDAYS =
            List.of("MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY");
    private static final int SECONDS_PER_DAY = 86_400;

    private DateArithmetic() {}

    static List<FunctionDefinition> definitions() {
        List<FunctionDefinition> all = new ArrayList<>(DateArithmeticLoops.definitions());
        all.add(FunctionDefinition.named("date_add", "dateadd")
                .arguments(2)
                .doc("The date some days later.")
                .example("date_add(DATE '2024-02-28', 2)")
                .naming(Naming.CALL.as("date_add"))
                .scalar(call -> byDays(DateArithmeticLoops.addDays(), call)));
        all.add(FunctionDefinition.named("date_sub")
                .arguments(2)
                .doc("The date some days earlier.")
                .example("date_sub(DATE '2024-03-01', 2)")
                .scalar(call -> byDays(DateArithmeticLoops.subtractDays(), call)));
        return all;
    }

    /** Whether the type can count the days to move a date by. Spark narrows nothing here. */
    static boolean countsDays(DataType type) {
        return type.isIntegral() && type != ScalarType.BIGINT;
    }

    private static Expression byDays(Kernel kernel, Invocation call) {
        return Call.of(call.name(), ScalarType.DATE, kernel, call.argument(0, ScalarType.DATE), days(call));
    }

    private static Expression days(Invocation call) {
        DataType type = call.type(1);
        if (countsDays(type)
                || type == ScalarType.NULL
                || (type == ScalarType.STRING && call.context().ansi())) {
            return call.argument(1, ScalarType.INT);
        }
        if (type != ScalarType.STRING || !call.argument(1).columns().isEmpty()) {
            throw call.mismatch(1, "INT, SMALLINT or TINYINT");
        }
        Literal days =
                Evaluator.fold(Casts.orNull(call.argument(1), ScalarType.INT, call.context()), new UnparsedValues());
        if (days.value() == null) {
            throw NOT_INTEGER.error("The second argument of %s must be a whole number.", call.name());
        }
        return days;
    }

    @Loop
    static int addDays(int date, int days) {
        return date + days;
    }

    @Loop
    static int subtractDays(int date, int days) {
        return date - days;
    }

    @Scalar(
            name = "datediff",
            aliases = "date_diff",
            returns = INT,
            doc = "The days from the second date to the first.",
            example = "datediff(DATE '2024-03-01', DATE '2024-02-01')")
    static int daysBetween(@Sql(DATE) int end, @Sql(DATE) int start) {
        return end - start;
    }

    @Scalar(
            name = "add_months",
            returns = DATE,
            doc = "The same day some months later, or the last day of a month that is too short.",
            example = "add_months(DATE '2024-01-31', 1)")
    static int addMonths(@Sql(DATE) int date, @Sql(INT) int months) {
        return Dates.addMonths(date, months);
    }

    @Scalar(
            name = "last_day",
            returns = DATE,
            doc = "The last day of the date's month.",
            example = "last_day(DATE '2024-02-10')")
    static int lastDay(@Sql(DATE) int date) {
        return Dates.lastOfMonth(date);
    }

    /** A day of the week from 0 for Monday, or -1 if the text names none. */
    record DayName(String text, int weekday) {}

    static DayName dayName(String text) {
        String name = text.toUpperCase(Locale.ROOT);
        for (int weekday = 0; weekday < WEEKDAYS.size(); weekday++) {
            String full = WEEKDAYS.get(weekday);
            if (full.equals(name) || ((name.length() == 2 || name.length() == 3) && full.startsWith(name))) {
                return new DayName(text, weekday);
            }
        }
        return new DayName(text, -1);
    }

    @Scalar(
            name = "next_day",
            returns = DATE,
            strictness = Strictness.PARSING,
            doc = "The first later date that falls on a day of the week, named in full or by two or three letters.",
            example = "next_day(DATE '2024-02-29', 'Mon')")
    static int nextDay(@Sql(DATE) int date, @Prepared("dayName") DayName day) {
        if (day.weekday() < 0) {
            throw ILLEGAL_DAY_OF_WEEK.error(
                    "%s is not a day of the week such as 'Mon'.", TimeCondition.quote(day.text()));
        }
        return date + 1 + (day.weekday() + 6 - Dates.weekday(date)) % 7;
    }

    @Scalar(
            name = "months_between",
            returns = DOUBLE,
            doc =
                    "The months from the second timestamp to the first. It is whole if both are on the same day of the"
                            + " month or on its last. Otherwise a month counts 31 days, rounded to 8 digits unless told not to.",
            example = "months_between(DATE '2024-03-15', DATE '2024-01-01')")
    static double monthsBetween(
            @Sql(TIMESTAMP) long end,
            @Sql(TIMESTAMP) long start,
            @Sql(value = BOOLEAN, orElse = "true") boolean round,
            @Fixed Zone zone) {
        int endDate = zone.date(end);
        int startDate = zone.date(start);
        long endCivil = Dates.civil(endDate);
        long startCivil = Dates.civil(startDate);
        int months = 12 * (Dates.yearOf(endCivil) - Dates.yearOf(startCivil))
                + Dates.monthOf(endCivil)
                - Dates.monthOf(startCivil);
        long days = (long) Dates.dayOf(endCivil) - Dates.dayOf(startCivil);
        if (days == 0 || (isLastOfMonth(endCivil) && isLastOfMonth(startCivil))) {
            return months;
        }
        long seconds = days * SECONDS_PER_DAY
                + (end - zone.startOfDay(endDate)) / Micros.PER_SECOND
                - (start - zone.startOfDay(startDate)) / Micros.PER_SECOND;
        double exact = months + seconds / (31.0 * SECONDS_PER_DAY);
        return round ? (double) Math.round(exact * 1e8) / 1e8 : exact;
    }

    private static boolean isLastOfMonth(long civil) {
        return Dates.dayOf(civil) == Dates.lengthOfMonth(Dates.yearOf(civil), Dates.monthOf(civil));
    }
}

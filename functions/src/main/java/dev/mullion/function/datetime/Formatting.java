package dev.mullion.function.datetime;

import static dev.mullion.function.definition.SqlType.BIGINT;
import static dev.mullion.function.definition.SqlType.DATE;
import static dev.mullion.function.definition.SqlType.STRING;
import static dev.mullion.function.definition.SqlType.TIMESTAMP;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.Sql;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Prepared;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import dev.mullion.time.pattern.DatetimePrinter;

/** Timestamps as text in a datetime pattern. */
public final class Formatting {
    static final String DEFAULT_PATTERN = "yyyy-MM-dd HH:mm:ss";

    private static final DatetimePrinter DAY_NAME = DatetimePrinter.of("EEE");
    private static final DatetimePrinter MONTH_NAME = DatetimePrinter.of("MMM");

    private Formatting() {}

    /** Binds a call that does what {@code date_format} does. */
    public static Expression bindDateFormat(Invocation call) {
        return Call.of(
                call.name(),
                ScalarType.STRING,
                FormattingLoops.format(call.context().zone()),
                call.argument(0, ScalarType.TIMESTAMP),
                call.argument(1, ScalarType.STRING));
    }

    static DatetimePrinter printer(String pattern) {
        return DatetimePrinter.of(pattern);
    }

    @Scalar(
            name = "date_format",
            returns = STRING,
            doc = "The timestamp as text in a datetime pattern, on the wall clock of the session's zone.",
            example = "date_format(TIMESTAMP '2024-02-29 13:45:30', 'EEE d MMM yyyy, h:mm a')")
    static void format(
            @Sql(TIMESTAMP) long instant,
            @Prepared("printer") DatetimePrinter printer,
            @Fixed Zone zone,
            BytesBuilder out) {
        out.advanceTo(printer.print(instant, zone, out.reserve(printer.maxLength()), out.position()));
    }

    @Scalar(
            name = "from_unixtime",
            returns = STRING,
            doc = "Seconds since 1970-01-01 00:00 UTC as text, on the wall clock of the session's zone.",
            example = "from_unixtime(1709214330, 'yyyy-MM-dd')")
    static void formatSeconds(
            @Sql(BIGINT) long seconds,
            @Sql(value = STRING, orElse = DEFAULT_PATTERN) @Prepared("printer") DatetimePrinter printer,
            @Fixed Zone zone,
            BytesBuilder out) {
        format(seconds * Micros.PER_SECOND, printer, zone, out);
    }

    @Scalar(
            name = "dayname",
            returns = STRING,
            doc = "The day of the week in three English letters.",
            example = "dayname(DATE '2024-02-29')")
    static void dayName(@Sql(DATE) int date, BytesBuilder out) {
        out.advanceTo(DAY_NAME.printDate(date, out.reserve(DAY_NAME.maxLength()), out.position()));
    }

    @Scalar(
            name = "monthname",
            returns = STRING,
            doc = "The month in three English letters.",
            example = "monthname(DATE '2024-02-29')")
    static void monthName(@Sql(DATE) int date, BytesBuilder out) {
        out.advanceTo(MONTH_NAME.printDate(date, out.reserve(MONTH_NAME.maxLength()), out.position()));
    }
}

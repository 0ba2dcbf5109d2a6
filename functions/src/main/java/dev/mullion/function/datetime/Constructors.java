package dev.mullion.function.datetime;

import static dev.mullion.function.definition.SqlType.DATE;
import static dev.mullion.function.definition.SqlType.DAY_TIME_INTERVAL;
import static dev.mullion.function.definition.SqlType.DECIMAL_16_6;
import static dev.mullion.function.definition.SqlType.DECIMAL_18_6;
import static dev.mullion.function.definition.SqlType.INT;
import static dev.mullion.function.definition.SqlType.YEAR_MONTH_INTERVAL;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Int128;
import dev.mullion.formats.text.CalendarIntervals;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Overload;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.Sql;
import dev.mullion.function.definition.Strictness;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.Prepared;
import dev.mullion.time.Dates;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The {@code make_} functions, which build dates, timestamps and intervals from their fields. */
final class Constructors {
    private static final Condition OUT_OF_BOUNDS =
            new Condition("DATETIME_FIELD_OUT_OF_BOUNDS.WITH_SUGGESTION", "22023");
    private static final Condition INVALID_FRACTION = new Condition("INVALID_FRACTION_OF_SECOND", "22023");
    private static final int LAST_YEAR = 999_999_999;

    private Constructors() {}

    static List<FunctionDefinition> definitions() {
        List<FunctionDefinition> all = new ArrayList<>(ConstructorsLoops.definitions());
        for (Strictness strictness : List.of(Strictness.ANSI, Strictness.NEVER)) {
            all.add(declare(
                            "make_timestamp",
                            "2024, 2, 29, 13, 45, 30.5, 'Asia/Tokyo'",
                            strictness,
                            "A timestamp from year, month, day, hour, minute, second and a zone, by default the session's.")
                    .overloads(inSessionZone(strictness), inNamedZone(strictness), ofDate(strictness)));
            all.add(declare(
                            "make_timestamp_ltz",
                            "2024, 2, 29, 13, 45, 30.5",
                            strictness,
                            "The same as make_timestamp.")
                    .overloads(inSessionZone(strictness), inNamedZone(strictness)));
            all.add(declare(
                            "make_timestamp_ntz",
                            "2024, 2, 29, 13, 45, 30.5",
                            strictness,
                            "A TIMESTAMP_NTZ from year, month, day, hour, minute and second.")
                    .overloads(new Overload(
                            timestampFields(),
                            ScalarType.TIMESTAMP_NTZ,
                            strictness,
                            zone -> ConstructorsLoops.timestamp(Zone.UTC))));
            all.add(declare(
                            "make_interval",
                            "1, 2, 0, 3, 4, 5, 6.5",
                            strictness,
                            "A calendar interval from years, months, weeks, days, hours, minutes and seconds.")
                    .overloads(new Overload(
                            intervalFields(strictness),
                            ScalarType.CALENDAR_INTERVAL,
                            strictness,
                            zone -> ConstructorsLoops.interval())));
        }
        return all;
    }

    /** A function, or its {@code try_} form if it never fails. */
    private static FunctionDefinition.Builder declare(
            String name, String arguments, Strictness strictness, String doc) {
        boolean orNull = strictness == Strictness.NEVER;
        String called = orNull ? "try_" + name : name;
        return FunctionDefinition.named(called)
                .doc(orNull ? "As " + name + ", but null if a field is out of range." : doc)
                .example(called + "(" + arguments + ")");
    }

    private static List<Overload.Parameter> timestampFields() {
        List<Overload.Parameter> fields =
                new ArrayList<>(Collections.nCopies(5, new Overload.Parameter(ScalarType.INT, null)));
        fields.add(new Overload.Parameter(DECIMAL_16_6.type(), null));
        return fields;
    }

    private static Overload inSessionZone(Strictness strictness) {
        return new Overload(timestampFields(), ScalarType.TIMESTAMP, strictness, ConstructorsLoops::timestamp);
    }

    private static Overload inNamedZone(Strictness strictness) {
        List<Overload.Parameter> fields = timestampFields();
        fields.add(new Overload.Parameter(ScalarType.STRING, null));
        return new Overload(fields, ScalarType.TIMESTAMP, strictness, zone -> ConstructorsLoops.zonedTimestamp());
    }

    private static Overload ofDate(Strictness strictness) {
        return new Overload(
                List.of(new Overload.Parameter(ScalarType.DATE, null)),
                ScalarType.TIMESTAMP,
                strictness,
                ConstructorsLoops::midnight);
    }

    private static List<Overload.Parameter> intervalFields(Strictness strictness) {
        List<Overload.Parameter> fields = new ArrayList<>();
        fields.add(new Overload.Parameter(ScalarType.INT, strictness == Strictness.NEVER ? null : "0"));
        fields.addAll(Collections.nCopies(5, new Overload.Parameter(ScalarType.INT, "0")));
        fields.add(new Overload.Parameter(DECIMAL_18_6.type(), "0.000000"));
        return fields;
    }

    @Scalar(
            name = "make_date",
            returns = DATE,
            strictness = Strictness.ANSI,
            doc = "A date from its year, month and day.",
            example = "make_date(2024, 2, 29)")
    static int date(@Sql(INT) int year, @Sql(INT) int month, @Sql(INT) int day) {
        if (year < -LAST_YEAR || year > LAST_YEAR || !Dates.isValid(year, month, day)) {
            throw OUT_OF_BOUNDS.error("There is no date with year %d, month %d and day %d.", year, month, day);
        }
        return Dates.of(year, month, day);
    }

    /** Second 60, without a fraction, is the start of the next minute. */
    @Loop
    static long timestamp(int year, int month, int day, int hour, int minute, long micros, @Fixed Zone zone) {
        if (micros > Micros.PER_MINUTE && micros < Micros.PER_MINUTE + Micros.PER_SECOND) {
            throw INVALID_FRACTION.error("Second 60 cannot have a fraction, as %s has.", BigDecimal.valueOf(micros, 6));
        }
        if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || micros < 0 || micros > Micros.PER_MINUTE) {
            throw OUT_OF_BOUNDS.error(
                    "There is no time with hour %d, minute %d and second %s.",
                    hour, minute, BigDecimal.valueOf(micros, 6));
        }
        return zone.toInstant(Micros.of(date(year, month, day), Micros.timeOfDay(hour, minute, 0, 0) + micros));
    }

    @Loop
    static long zonedTimestamp(
            int year, int month, int day, int hour, int minute, long micros, @Prepared("zone") Zone zone) {
        return timestamp(year, month, day, hour, minute, micros, zone);
    }

    static Zone zone(String id) {
        return Zone.of(id);
    }

    @Loop
    static long midnight(int date, @Fixed Zone zone) {
        return zone.toInstant(Micros.of(date, 0));
    }

    @Loop
    static Int128 interval(int years, int months, int weeks, int days, int hours, int minutes, long micros) {
        return CalendarIntervals.pack(
                Math.toIntExact(12L * years + months),
                Math.toIntExact(7L * weeks + days),
                time(hours, minutes, micros));
    }

    private static long time(int hours, int minutes, long micros) {
        return Math.addExact(Math.multiplyExact(60L * hours + minutes, Micros.PER_MINUTE), micros);
    }

    @Scalar(
            name = "make_ym_interval",
            returns = YEAR_MONTH_INTERVAL,
            doc = "A year-month interval from years and months.",
            example = "make_ym_interval(1, 2)")
    static int yearMonth(@Sql(value = INT, orElse = "0") int years, @Sql(value = INT, orElse = "0") int months) {
        return IntervalArithmetic.months(12L * years + months);
    }

    @Scalar(
            name = "make_dt_interval",
            returns = DAY_TIME_INTERVAL,
            doc = "A day-time interval from days, hours, minutes and seconds.",
            example = "make_dt_interval(1, 2, 3, 4.5)")
    static long dayTime(
            @Sql(value = INT, orElse = "0") int days,
            @Sql(value = INT, orElse = "0") int hours,
            @Sql(value = INT, orElse = "0") int minutes,
            @Sql(value = DECIMAL_18_6, orElse = "0.000000") long micros) {
        long allMinutes = 60 * (24L * days + hours) + minutes;
        return IntervalArithmetic.add(IntervalArithmetic.multiply(allMinutes, Micros.PER_MINUTE), micros);
    }
}

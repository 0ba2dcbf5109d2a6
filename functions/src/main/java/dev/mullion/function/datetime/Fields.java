package dev.mullion.function.datetime;

import static dev.mullion.function.definition.SqlType.DATE;
import static dev.mullion.function.definition.SqlType.INT;
import static dev.mullion.function.definition.SqlType.TIMESTAMP;
import static dev.mullion.function.definition.SqlType.TIMESTAMP_NTZ;

import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.Sql;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import dev.mullion.time.Dates;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;

/** The fields of dates and timestamps. */
final class Fields {
    private Fields() {}

    @Scalar(name = "year", returns = INT, doc = "The year of a date.", example = "year(DATE '2024-02-29')")
    static int year(@Sql(DATE) int date) {
        return Dates.year(date);
    }

    @Scalar(
            name = "quarter",
            returns = INT,
            doc = "The quarter of a date, from 1 to 4.",
            example = "quarter(DATE '2024-02-29')")
    static int quarter(@Sql(DATE) int date) {
        return Dates.quarter(date);
    }

    @Scalar(
            name = "month",
            returns = INT,
            doc = "The month of a date, from 1 to 12.",
            example = "month(DATE '2024-02-29')")
    static int month(@Sql(DATE) int date) {
        return Dates.month(date);
    }

    @Scalar(
            name = "dayofmonth",
            aliases = "day",
            returns = INT,
            doc = "The day of the month, from 1 to 31.",
            example = "dayofmonth(DATE '2024-02-29')")
    static int dayOfMonth(@Sql(DATE) int date) {
        return Dates.dayOfMonth(date);
    }

    @Scalar(
            name = "dayofyear",
            returns = INT,
            doc = "The day of the year, from 1 to 366.",
            example = "dayofyear(DATE '2024-02-29')")
    static int dayOfYear(@Sql(DATE) int date) {
        return Dates.dayOfYear(date);
    }

    @Scalar(
            name = "dayofweek",
            returns = INT,
            doc = "Numbers the days of the week from 1 for Sunday to 7 for Saturday.",
            example = "dayofweek(DATE '2024-02-29')")
    static int dayOfWeek(@Sql(DATE) int date) {
        return (Dates.weekday(date) + 1) % 7 + 1;
    }

    @Scalar(
            name = "weekday",
            returns = INT,
            doc = "Numbers the days of the week from 0 for Monday to 6 for Sunday.",
            example = "weekday(DATE '2024-02-29')")
    static int weekday(@Sql(DATE) int date) {
        return Dates.weekday(date);
    }

    @Scalar(
            name = "weekofyear",
            returns = INT,
            doc = "The ISO 8601 week: weeks start on Monday, and week 1 has the year's first Thursday.",
            example = "weekofyear(DATE '2024-02-29')")
    static int weekOfYear(@Sql(DATE) int date) {
        return Dates.weekOfYear(date);
    }

    @Loop
    static int isoDayOfWeek(int date) {
        return Dates.weekday(date) + 1;
    }

    @Loop
    static int yearOfWeek(int date) {
        return Dates.yearOfWeek(date);
    }

    @Scalar(
            name = "hour",
            returns = INT,
            doc = "The hour on the wall clock, from 0 to 23.",
            example = "hour(TIMESTAMP '2024-02-29 13:45:30')")
    static int hour(@Sql(TIMESTAMP) long instant, @Fixed Zone zone) {
        return zone.secondOfDay(instant) / 3600;
    }

    @Scalar(name = "hour", returns = INT)
    static int localHour(@Sql(TIMESTAMP_NTZ) long local) {
        return Micros.secondOfDay(local, 0) / 3600;
    }

    @Scalar(
            name = "minute",
            returns = INT,
            doc = "The minute on the wall clock, from 0 to 59.",
            example = "minute(TIMESTAMP '2024-02-29 13:45:30')")
    static int minute(@Sql(TIMESTAMP) long instant, @Fixed Zone zone) {
        return zone.secondOfDay(instant) / 60 % 60;
    }

    @Scalar(name = "minute", returns = INT)
    static int localMinute(@Sql(TIMESTAMP_NTZ) long local) {
        return Micros.secondOfDay(local, 0) / 60 % 60;
    }

    @Scalar(
            name = "second",
            returns = INT,
            doc = "The second on the wall clock, from 0 to 59.",
            example = "second(TIMESTAMP '2024-02-29 13:45:30')")
    static int second(@Sql(TIMESTAMP) long instant, @Fixed Zone zone) {
        return zone.secondOfDay(instant) % 60;
    }

    @Scalar(name = "second", returns = INT)
    static int localSecond(@Sql(TIMESTAMP_NTZ) long local) {
        return Micros.secondOfDay(local, 0) % 60;
    }

    @Loop
    static long microOfMinute(long instant, @Fixed Zone zone) {
        return second(instant, zone) * Micros.PER_SECOND + Micros.microOfSecond(instant);
    }
}

package dev.mullion.driver.result;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Between a time without a zone and the instant that stands for it in JDBC's old classes. A null calendar is the JVM's. */
public final class WallClocks {
    private WallClocks() {}

    static Date date(LocalDate day, @Nullable Calendar zone) {
        return new Date(millis(day.atStartOfDay(), zone));
    }

    static Time time(LocalTime time, @Nullable Calendar zone) {
        return new Time(millis(time.atDate(LocalDate.EPOCH), zone) + time.get(ChronoField.MILLI_OF_SECOND));
    }

    static Timestamp timestamp(LocalDateTime time, @Nullable Calendar zone) {
        Timestamp timestamp = new Timestamp(millis(time, zone));
        timestamp.setNanos(time.get(ChronoField.NANO_OF_SECOND));
        return timestamp;
    }

    @SuppressWarnings("JavaUtilDate")
    public static LocalDate day(Date date, @Nullable Calendar zone) {
        Calendar fields = calendar(zone);
        fields.setTime(date);
        int year = fields.get(Calendar.YEAR);
        // The Julian calendar has leap days that ours lacks, which become the day after.
        return LocalDate.of(
                        fields.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
                        fields.get(Calendar.MONTH) + 1,
                        1)
                .plusDays(fields.get(Calendar.DAY_OF_MONTH) - 1L);
    }

    /** The old classes are Julian before 1582, so only a calendar makes them show the same fields. */
    private static long millis(LocalDateTime time, @Nullable Calendar zone) {
        Calendar fields = calendar(zone);
        fields.clear();
        fields.set(
                time.getYear(),
                time.getMonthValue() - 1,
                time.getDayOfMonth(),
                time.getHour(),
                time.getMinute(),
                time.getSecond());
        return fields.getTimeInMillis();
    }

    private static Calendar calendar(@Nullable Calendar zone) {
        return new GregorianCalendar(zone == null ? TimeZone.getDefault() : zone.getTimeZone());
    }
}

package dev.mullion.time.interval;

import dev.mullion.time.Micros;
import java.io.Serializable;

/** A value of Spark's INTERVAL type. The parts stay apart because months and days vary in length. */
public record CalendarInterval(int months, int days, long micros) implements Serializable {
    /** Reads text such as {@code 1 hour 30 minutes}. */
    public static CalendarInterval parse(String text) {
        return MultiUnitInterval.parse(text).value();
    }

    /** The days and microseconds together, with days of 24 hours. Throws ArithmeticException on overflow. */
    public long dayTimeMicros() {
        return Math.addExact(Math.multiplyExact(days, Micros.PER_DAY), micros);
    }

    /** The text of a cast to STRING, such as {@code 1 years 2 days 3.5 seconds}. */
    @Override
    public String toString() {
        StringBuilder out = new StringBuilder();
        appendUnit(out, months / 12, "years");
        appendUnit(out, months % 12, "months");
        appendUnit(out, days, "days");
        appendUnit(out, micros / Micros.PER_HOUR, "hours");
        appendUnit(out, micros % Micros.PER_HOUR / Micros.PER_MINUTE, "minutes");
        long rest = Math.abs(micros % Micros.PER_MINUTE);
        if (rest == 0 && !out.isEmpty()) {
            return out.substring(0, out.length() - 1);
        }
        out.append(micros < 0 ? "-" : "").append(rest / Micros.PER_SECOND);
        return IntervalText.appendFraction(out, rest % Micros.PER_SECOND)
                .append(" seconds")
                .toString();
    }

    private static void appendUnit(StringBuilder out, long count, String unit) {
        if (count != 0) {
            out.append(count).append(' ').append(unit).append(' ');
        }
    }
}

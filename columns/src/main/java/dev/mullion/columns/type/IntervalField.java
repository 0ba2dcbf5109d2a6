package dev.mullion.columns.type;

import java.util.Locale;

/** A unit that bounds an interval type, from the largest to the smallest. */
public enum IntervalField {
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND;

    String typeName(IntervalField end) {
        return ("interval " + name() + (end == this ? "" : " to " + end.name())).toLowerCase(Locale.ROOT);
    }
}

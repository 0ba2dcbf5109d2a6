package dev.mullion.time;

/** A value, pattern or zone that cannot be used. It reports bad input, not a bug, so it has no stack trace. */
public final class TimeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final TimeCondition condition;

    TimeException(TimeCondition condition, String message) {
        super(message, null, false, false);
        this.condition = condition;
    }

    /** Spark's name for the error, such as {@code INVALID_DATETIME_PATTERN.LENGTH}. */
    public String condition() {
        return condition.sparkName();
    }

    public String sqlState() {
        return condition.sqlState();
    }
}

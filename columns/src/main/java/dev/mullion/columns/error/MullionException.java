package dev.mullion.columns.error;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * An error in a statement, a setting or the data. It has no stack trace: the message says all that a user needs,
 * and functions that turn bad values into NULL raise one for each such row.
 */
public final class MullionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Condition condition;
    private final String reason;
    private @Nullable Position position;
    private @Nullable String hint;
    private @Nullable Throwable cause;

    public MullionException(Condition condition, String reason) {
        super(reason, null, true, false);
        this.condition = condition;
        this.reason = reason;
    }

    /** Marks the place in the statement, unless a more exact one is marked already. */
    @CanIgnoreReturnValue
    public MullionException at(@Nullable Position place) {
        if (position == null) {
            position = place;
        }
        return this;
    }

    /** Adds a sentence on what to try next. */
    @CanIgnoreReturnValue
    public MullionException hint(String advice) {
        hint = advice;
        return this;
    }

    @CanIgnoreReturnValue
    public MullionException causedBy(Throwable origin) {
        cause = origin;
        return this;
    }

    /** This error, from a caller that knows where in the data it arose. */
    public MullionException within(String place) {
        MullionException placed = new MullionException(condition, place + ": " + reason);
        placed.position = position;
        placed.hint = hint;
        placed.cause = cause;
        return placed;
    }

    public Condition condition() {
        return condition;
    }

    /** A limit says nothing of the value, so such an error must not become a NULL. */
    public boolean isLimit() {
        return condition.name().startsWith(Condition.LIMIT_EXCEEDED.name());
    }

    /** What is wrong, without the condition, the place and the hint. */
    public String reason() {
        return reason;
    }

    public @Nullable Position position() {
        return position;
    }

    @Override
    public synchronized @Nullable Throwable getCause() {
        return cause;
    }

    @Override
    public String getMessage() {
        return "[" + condition.name() + "] " + reason
                + (position == null ? "" : "\n" + position.describe())
                + (hint == null ? "" : "\n" + hint);
    }
}

package dev.mullion.columns.error;

import com.google.errorprone.annotations.FormatMethod;
import java.io.Serializable;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A kind of error, under Spark's name for it where Spark has one. Programs match on the name. Conditions that
 * several parts raise are declared here, and the others beside the code that raises them.
 */
public record Condition(String name, String sqlState) implements Serializable {
    public static final Condition ARITHMETIC_OVERFLOW = new Condition("ARITHMETIC_OVERFLOW", "22003");
    public static final Condition COLUMN_ALREADY_EXISTS = new Condition("COLUMN_ALREADY_EXISTS", "42711");
    public static final Condition INTERNAL_ERROR = new Condition("INTERNAL_ERROR", "XX000");
    public static final Condition INVALID_CONF_VALUE = new Condition("INVALID_CONF_VALUE", "22022");
    public static final Condition INVALID_FORMAT = new Condition("INVALID_FORMAT", "42601");
    public static final Condition INVALID_PARAMETER_VALUE = new Condition("INVALID_PARAMETER_VALUE", "22023");
    public static final Condition INVALID_SQL_SYNTAX = new Condition("INVALID_SQL_SYNTAX", "42000");
    public static final Condition LIMIT_EXCEEDED = new Condition("LIMIT_EXCEEDED", "54000");
    public static final Condition NON_FOLDABLE_ARGUMENT = new Condition("NON_FOLDABLE_ARGUMENT", "42K08");
    public static final Condition TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS =
            new Condition("TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS", "428EK");
    public static final Condition UNRESOLVED_ROUTINE = new Condition("UNRESOLVED_ROUTINE", "42883");
    public static final Condition UNSUPPORTED_FEATURE = new Condition("UNSUPPORTED_FEATURE", "0A000");

    private static final int LONGEST_PART = 1000;

    /** The sub-condition {@code NAME.detail}. */
    public Condition sub(String detail) {
        return new Condition(name + "." + detail, sqlState);
    }

    @FormatMethod
    public MullionException error(String format, @Nullable Object... arguments) {
        Object[] shown = Stream.of(arguments).map(Condition::shortened).toArray();
        return new MullionException(this, String.format(Locale.ROOT, format, shown));
    }

    /** A name or value can be of any length. Text of several lines, such as a traceback, is meant to be read whole. */
    private static @Nullable Object shortened(@Nullable Object argument) {
        return argument instanceof String text && text.length() > LONGEST_PART && text.indexOf('\n') < 0
                ? text.substring(0, LONGEST_PART / 2) + " … " + text.substring(text.length() - LONGEST_PART / 4)
                : argument;
    }
}

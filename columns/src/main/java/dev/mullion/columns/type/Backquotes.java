package dev.mullion.columns.type;

import java.util.regex.Pattern;

/** Writes the name of a field, a column or a table as SQL reads it. */
public final class Backquotes {
    private static final Pattern PLAIN = Pattern.compile("[a-zA-Z_]\\w*");

    private Backquotes() {}

    public static String around(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    /** A word of ASCII letters, digits and underscores stays as it is, unless it starts with a digit. */
    public static String ifNeeded(String name) {
        return PLAIN.matcher(name).matches() ? name : around(name);
    }
}

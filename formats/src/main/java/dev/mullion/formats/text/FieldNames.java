package dev.mullion.formats.text;

import java.util.regex.Pattern;

/** Spells the names of fields in the text of a type. */
public final class FieldNames {
    private static final Pattern PLAIN = Pattern.compile("[a-zA-Z_]\\w*");

    private FieldNames() {}

    /** The name, in backticks if it needs them. */
    public static String quoted(String name) {
        return PLAIN.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
    }
}

package dev.mullion.connector.files.write;

import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names of partition folders, as Hive and Spark spell them. */
public final class PartitionNames {
    /** The value of NULL and of the empty string. */
    public static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    private static final String RESERVED = "\"#%'*/:=?\\{[]^\u007F";
    private static final Pattern ESCAPED = Pattern.compile("%(\\p{XDigit}{2})");

    private PartitionNames() {}

    /** The folders for the first columns, each with a slash after it. */
    static String folders(List<String> columns, List<@Nullable String> values) {
        StringBuilder path = new StringBuilder();
        for (int column = 0; column < values.size(); column++) {
            String name = columns.get(column);
            String value = values.get(column);
            // A dot would hide the folder, and the text of the word for NULL must stay text.
            path.append(escape(name, name.startsWith(".")))
                    .append('=')
                    .append(value == null || value.isEmpty() ? NULL : escape(value, value.equals(NULL)))
                    .append('/');
        }
        return path.toString();
    }

    public static String unescape(String name) {
        return ESCAPED.matcher(name)
                .replaceAll(
                        code -> Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(code.group(1)))));
    }

    private static String escape(String text, boolean alsoFirst) {
        StringBuilder name = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c < ' ' || RESERVED.indexOf(c) >= 0 || (at == 0 && alsoFirst)) {
                name.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
            } else {
                name.append(c);
            }
        }
        return name.toString();
    }
}

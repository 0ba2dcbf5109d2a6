package dev.mullion.connector.files.write;

import dev.mullion.planner.catalog.Partition;
import java.nio.file.Path;
import java.util.ArrayList;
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
    public static String folders(List<String> columns, List<@Nullable String> values) {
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

    /** The partition in a folder, all of whose names below the table's are of the form {@code column=value}. */
    public static Partition partitionAt(Path table, Path folder) {
        List<@Nullable String> values = new ArrayList<>();
        for (int step = table.getNameCount(); step < folder.getNameCount(); step++) {
            values.add(valueOf(folder.getName(step).toString()));
        }
        return new Partition(values, folder.toString());
    }

    public static boolean isFolderOf(String column, String folder) {
        return column.equalsIgnoreCase(columnOf(folder));
    }

    /** The column in a folder's name, or null unless that is of the form {@code column=value}. */
    public static @Nullable String columnOf(String folder) {
        return folder.indexOf('=') < 1 ? null : unescape(folder.substring(0, folder.indexOf('=')));
    }

    /** The text of the value in a folder's name, or null for NULL. */
    public static @Nullable String valueOf(String folder) {
        String value = folder.substring(folder.indexOf('=') + 1);
        return value.isEmpty() || value.equals(NULL) ? null : unescape(value);
    }

    private static String unescape(String name) {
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

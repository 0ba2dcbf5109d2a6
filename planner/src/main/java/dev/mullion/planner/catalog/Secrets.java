package dev.mullion.planner.catalog;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Tells the options and properties that must not be shown. */
public final class Secrets {
    private static final Pattern SECRET = Pattern.compile(
            "(?i)secret|jaas|keystore.key|passw|pwd|token|credential|access.?key|private.?key|[:/][^/@\\s]*[:/][^/@\\s]+@");

    private Secrets() {}

    /** Whether the key names a secret, or the value, such as a URL, may hold one. */
    public static boolean isSecret(String key, String value) {
        return SECRET.matcher(key).find() || SECRET.matcher(value).find();
    }

    /** Whether the text of a statement may hold a secret. */
    public static boolean mayBeIn(String statement) {
        return SECRET.matcher(statement).find()
                || statement.toLowerCase(Locale.ROOT).matches("(?s).*aes_(en|de)crypt.*");
    }

    /** The values sorted by key, with Spark's mark in the place of each secret. */
    public static Map<String, String> hidden(Map<String, String> values) {
        Map<String, String> shown = new TreeMap<>();
        values.forEach((key, value) -> shown.put(key, isSecret(key, value) ? "*********(redacted)" : value));
        return shown;
    }
}

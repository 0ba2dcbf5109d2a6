package dev.mullion.planner.catalog;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Spelling;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the options of a declared table, with Flink's spellings of durations and sizes. Keys match in any case. */
public final class ConnectorOptions {
    private static final Pattern QUANTITY = Pattern.compile("(\\d{1,18})\\s*([a-z]*)");

    private final String table;
    /** What errors put before a key. */
    private final String prefix;

    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** An option that is not among {@code known} is an error. */
    public ConnectorOptions(ConnectorSpec spec, Collection<String> known) {
        requireKnown(spec, known);
        table = spec.name();
        prefix = "";
        values.putAll(spec.options());
    }

    private ConnectorOptions(ConnectorOptions all, String start) {
        table = all.table;
        prefix = all.prefix + start;
        all.values.forEach((key, value) -> {
            if (key.regionMatches(true, 0, start, 0, start.length())) {
                values.put(key.substring(start.length()), value);
            }
        });
    }

    /** The options whose keys begin with {@code start}, by the rest of their keys. */
    public ConnectorOptions under(String start) {
        return new ConnectorOptions(this, start);
    }

    public Map<String, String> asMap() {
        return new HashMap<>(values);
    }

    public static void requireKnown(ConnectorSpec spec, Collection<String> known) {
        for (String key : new TreeSet<>(spec.options().keySet())) {
            if (known.stream().noneMatch(key::equalsIgnoreCase)) {
                throw Condition.INVALID_OPTIONS
                        .error("Table %s: the connector %s has no option '%s'.", spec.name(), spec.connector(), key)
                        .hint(
                                known.isEmpty()
                                        ? "It takes no options."
                                        : "Closest names: " + String.join(", ", Spelling.closest(key, known)) + ".");
            }
        }
    }

    public boolean has(String key) {
        return values.containsKey(key);
    }

    public @Nullable String text(String key) {
        return values.get(key);
    }

    public String required(String key) {
        String value = values.get(key);
        if (value == null || value.isEmpty()) {
            throw Condition.INVALID_OPTIONS.error("Table %s needs the option '%s'.", table, prefix + key);
        }
        return value;
    }

    /** One of the words, of which the first is the default. */
    public String choice(String key, List<String> words) {
        String value = values.getOrDefault(key, words.getFirst()).strip().toLowerCase(Locale.ROOT);
        if (!words.contains(value)) {
            throw invalid(key, String.join(" or ", words));
        }
        return value;
    }

    public boolean flag(String key) {
        return Boolean.parseBoolean(choice(key, List.of("false", "true")));
    }

    /** A flag that holds unless it is set to false. */
    public boolean isOn(String key) {
        return !has(key) || flag(key);
    }

    public long wholeNumber(String key, long usual, long min, long max) {
        String expected = "a whole number from " + min + " to " + max;
        try {
            long number = has(key) ? Long.parseLong(required(key).strip()) : usual;
            if (number >= min && number <= max) {
                return number;
            }
        } catch (NumberFormatException e) {
            throw invalid(key, expected).causedBy(e);
        }
        throw invalid(key, expected);
    }

    public BigDecimal number(String key, BigDecimal usual, BigDecimal min, BigDecimal max) {
        String expected = "a number from " + min + " to " + max;
        try {
            BigDecimal number = has(key) ? new BigDecimal(required(key).strip()) : usual;
            if (number.compareTo(min) >= 0 && number.compareTo(max) <= 0) {
                return number;
            }
        } catch (NumberFormatException e) {
            throw invalid(key, expected).causedBy(e);
        }
        throw invalid(key, expected);
    }

    /** A duration of at least {@code min} milliseconds. A bare number counts milliseconds. */
    public long millis(String key, long usual, long min) {
        String expected = "a duration of at least " + min + " ms, such as '500 ms', '10 s' or '1 h'";
        return quantity(key, usual, min, expected, unit -> switch (unit) {
            case "", "ms", "milli", "millis", "millisecond", "milliseconds" -> 1;
            case "s", "sec", "secs", "second", "seconds" -> 1000;
            case "m", "min", "minute", "minutes" -> 60_000;
            case "h", "hour", "hours" -> 3_600_000;
            case "d", "day", "days" -> 86_400_000;
            default -> 0;
        });
    }

    public long bytes(String key, long usual) {
        return quantity(key, usual, 1, "a size such as '64 kb' or '128 mb'", unit -> switch (unit) {
            case "", "b", "bytes" -> 1;
            case "k", "kb", "kibibytes" -> 1L << 10;
            case "m", "mb", "mebibytes" -> 1L << 20;
            case "g", "gb", "gibibytes" -> 1L << 30;
            case "t", "tb", "tebibytes" -> 1L << 40;
            default -> 0;
        });
    }

    public MullionException invalid(String key, String expected) {
        return Condition.INVALID_OPTIONS.error(
                "Table %s: the option '%s' must be %s, not '%s'.", table, prefix + key, expected, values.get(key));
    }

    /** The result leaves room to add it to a time or a size. An unknown unit has the factor 0. */
    private long quantity(String key, long usual, long min, String expected, ToLongFunction<String> factorOf) {
        String value = values.get(key);
        if (value == null) {
            return usual;
        }
        Matcher parts = QUANTITY.matcher(value.strip().toLowerCase(Locale.ROOT));
        long factor = parts.matches() ? factorOf.applyAsLong(parts.group(2)) : 0;
        long count = factor == 0 ? 0 : Long.parseLong(parts.group(1));
        if (factor == 0 || count > (1L << 50) / factor || count * factor < min) {
            throw invalid(key, expected);
        }
        return count * factor;
    }
}

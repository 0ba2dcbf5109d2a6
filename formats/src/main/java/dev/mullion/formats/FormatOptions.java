package dev.mullion.formats;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Spelling;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.time.TimeException;
import dev.mullion.time.Zone;
import dev.mullion.time.pattern.DatetimeParser;
import dev.mullion.time.pattern.DatetimePrinter;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Options as a user wrote them, and the meaning of those that all text formats share.
 *
 * @param format what messages call the format
 * @param values by name in lower case
 */
public record FormatOptions(String format, Map<String, String> values, Settings settings) implements Serializable {
    /** Refuses any option that is not among {@code names}, in any letter case. */
    public static FormatOptions of(String format, Map<String, String> written, List<String> names, Settings settings) {
        Map<String, String> values = new HashMap<>();
        written.forEach((key, value) -> {
            if (names.stream().noneMatch(key::equalsIgnoreCase)) {
                throw Condition.UNSUPPORTED_FEATURE
                        .error("The %s option %s is not supported.", format, key)
                        .hint("Closest names: " + String.join(", ", Spelling.closest(key, names)) + ".");
            }
            values.put(key.toLowerCase(Locale.ROOT), value);
        });
        return new FormatOptions(format, Map.copyOf(values), settings);
    }

    public @Nullable String get(String option) {
        return values.get(option.toLowerCase(Locale.ROOT));
    }

    public String get(String option, String usual) {
        return Objects.requireNonNullElse(get(option), usual);
    }

    public boolean flag(String option, boolean usual) {
        String value = get(option, String.valueOf(usual));
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw invalid(option, "true or false", value);
        }
        return Boolean.parseBoolean(value);
    }

    /** A whole number, if one is given. */
    public OptionalInt count(String option, int least) {
        String value = get(option);
        if (value != null && (!value.matches("\\d{1,9}") || Integer.parseInt(value) < least)) {
            throw invalid(option, "a whole number from " + least, value);
        }
        return value == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(value));
    }

    /** Refuses an option, unless it asks for what is done anyway. */
    public void allowOnly(String option, String... supported) {
        String value = get(option);
        if (value != null && Arrays.stream(supported).noneMatch(value::equalsIgnoreCase)) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "The %s option %s is not supported with the value '%s'.", format, option, value);
        }
    }

    /** Whether the option samplingRatio lets inference leave rows out. */
    public boolean samples() {
        String ratio = get("samplingRatio", "1");
        if (!ratio.matches("\\d*\\.?\\d+([eE]-\\d{1,2})?") || Double.parseDouble(ratio) == 0) {
            throw invalid("samplingRatio", "a number above 0", ratio);
        }
        return Double.parseDouble(ratio) < 1;
    }

    /** The zone of timestamps that name none. */
    public Zone zone() {
        return checked("timeZone", () -> Zone.of(get("timeZone", settings.timeZone())));
    }

    /** The option mode, or else {@code usual}. */
    public Mode mode(Mode usual) {
        String name = get("mode", usual.name());
        return Arrays.stream(Mode.values())
                .filter(mode -> mode.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> invalid("mode", "FAILFAST, PERMISSIVE or DROPMALFORMED", name));
    }

    /** The mode of a file, where a malformed row is an error unless the user has said otherwise. */
    public Mode fileMode() {
        return mode(settings.permissiveReads() ? Mode.PERMISSIVE : Mode.FAILFAST);
    }

    public String encoding() {
        String name = get("encoding", get("charset", "UTF-8"));
        try {
            return Charset.forName(name).name();
        } catch (IllegalArgumentException e) {
            throw invalid("encoding", "the name of a character set, such as GBK", name);
        }
    }

    /** The pattern given for reading values of a type, if any. */
    public @Nullable String patternFor(DataType type) {
        String option = patternOption(type);
        String pattern = option == null ? null : get(option);
        if (option != null && pattern != null) {
            checked(option, () -> DatetimeParser.of(pattern));
        }
        return pattern;
    }

    /** Prints dates or timestamps in the given pattern, or else in Spark's form of ISO 8601. */
    public DatetimePrinter printerFor(DataType type) {
        String option = Objects.requireNonNull(patternOption(type));
        String usual = type == ScalarType.DATE
                ? "yyyy-MM-dd"
                : type == ScalarType.TIMESTAMP ? "yyyy-MM-dd'T'HH:mm:ss.SSSXXXXX" : "yyyy-MM-dd'T'HH:mm:ss.SSS";
        return checked(option, () -> DatetimePrinter.of(get(option, usual)));
    }

    public MullionException invalid(String option, String expected, String value) {
        return Condition.INVALID_OPTIONS.error(
                "The %s option %s must be %s, not '%s'.", format, option, expected, value);
    }

    public static @Nullable String patternOption(DataType type) {
        return type == ScalarType.DATE
                ? "dateFormat"
                : type == ScalarType.TIMESTAMP
                        ? "timestampFormat"
                        : type == ScalarType.TIMESTAMP_NTZ ? "timestampNTZFormat" : null;
    }

    private static <T> T checked(String option, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (TimeException e) {
            throw new Condition(e.condition(), e.sqlState()).error("Option %s: %s", option, e.getMessage());
        }
    }
}

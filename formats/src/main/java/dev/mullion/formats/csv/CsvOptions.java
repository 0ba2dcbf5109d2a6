package dev.mullion.formats.csv;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Spelling;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.time.TimeException;
import dev.mullion.time.Zone;
import dev.mullion.time.pattern.DatetimeParser;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The options of a CSV table, under Spark's names and with Spark's defaults. */
public final class CsvOptions {
    private static final Condition INVALID = new Condition("INVALID_OPTIONS", "42K06");
    private static final List<String> NAMES = List.of(
            "header",
            "sep",
            "delimiter",
            "quote",
            "escape",
            "comment",
            "nullValue",
            "inferSchema",
            "dateFormat",
            "timestampFormat",
            "timestampNTZFormat",
            "timeZone",
            "multiLine",
            "encoding",
            "charset",
            "ignoreLeadingWhiteSpace",
            "ignoreTrailingWhiteSpace",
            "mode");

    private final Map<String, String> values;
    private final Settings settings;
    private final boolean detectsAll;
    private final boolean keepsEmptyText;

    private CsvOptions(Map<String, String> values, Settings settings, boolean detectsAll, boolean keepsEmptyText) {
        this.values = values;
        this.settings = settings;
        this.detectsAll = detectsAll;
        this.keepsEmptyText = keepsEmptyText;
    }

    /** The options of {@code USING csv}, whose keys are in lower case. */
    public static CsvOptions of(Map<String, String> values, Settings settings) {
        for (String key : values.keySet()) {
            if (NAMES.stream().noneMatch(key::equalsIgnoreCase)) {
                throw Condition.UNSUPPORTED_FEATURE
                        .error("The CSV option %s is not supported.", key)
                        .hint("Closest names: " + String.join(", ", Spelling.closest(key, NAMES)) + ".");
            }
        }
        return new CsvOptions(Map.copyOf(values), settings, false, false);
    }

    /** For a file of which only the path is known. */
    public static CsvOptions detecting(Settings settings) {
        return new CsvOptions(Map.of(), settings, true, false);
    }

    /** These options, but an empty field of a STRING column is the empty string, as in Flink. */
    public CsvOptions keepingEmptyText() {
        return new CsvOptions(values, settings, detectsAll, true);
    }

    boolean keepsEmptyText() {
        return keepsEmptyText;
    }

    /** The zone of timestamps that name none. */
    public Zone zone() {
        String id = get("timeZone");
        return checked("timeZone", () -> Zone.of(id == null ? settings.timeZone() : id));
    }

    boolean detectsAll() {
        return detectsAll;
    }

    /** Whether the file is asked about its columns, with no delimiter given. */
    boolean detectsDelimiter() {
        return detectsAll || (get("sep") == null && get("delimiter") == null && (header() || inferSchema()));
    }

    boolean header() {
        return flag("header");
    }

    boolean inferSchema() {
        return flag("inferSchema");
    }

    String nullValue() {
        return values.getOrDefault("nullvalue", "");
    }

    Dialect dialect() {
        Dialect.Lines lines = get("multiLine") == null
                ? Dialect.Lines.UNSTATED
                : flag("multiLine") ? Dialect.Lines.MANY : Dialect.Lines.ONE;
        int quote = character("quote", '"');
        return new Dialect(
                delimiter(quote),
                quote,
                character("escape", Dialect.EITHER),
                character("comment", Dialect.NONE),
                lines,
                flag("ignoreLeadingWhiteSpace"),
                flag("ignoreTrailingWhiteSpace"),
                detectsAll);
    }

    Mode mode() {
        String name = get("mode");
        if (name == null) {
            return settings.permissiveReads() ? Mode.PERMISSIVE : Mode.FAILFAST;
        }
        return Arrays.stream(Mode.values())
                .filter(mode -> mode.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> invalid("mode", "FAILFAST, PERMISSIVE or DROPMALFORMED", name));
    }

    String encoding() {
        String name = values.getOrDefault("encoding", values.getOrDefault("charset", "UTF-8"));
        try {
            return Charset.forName(name).name();
        } catch (IllegalArgumentException e) {
            throw invalid("encoding", "the name of a character set, such as GBK", name);
        }
    }

    /** The pattern given for values of a type, if any. */
    @Nullable
    String patternFor(DataType type) {
        String option = type == ScalarType.DATE
                ? "dateFormat"
                : type == ScalarType.TIMESTAMP
                        ? "timestampFormat"
                        : type == ScalarType.TIMESTAMP_NTZ ? "timestampNTZFormat" : null;
        String pattern = option == null ? null : get(option);
        if (option != null && pattern != null) {
            checked(option, () -> DatetimeParser.of(pattern));
        }
        return pattern;
    }

    private String delimiter(int quote) {
        String given = values.getOrDefault("sep", values.getOrDefault("delimiter", ","));
        String delimiter = given.equals("\\\\") ? "\\" : given.replace("\\t", "\t");
        if (delimiter.isEmpty()
                || delimiter.chars().anyMatch(c -> c == '\n' || c == '\r' || (c == quote && c < 0x80))) {
            throw invalid("sep", "some text without line breaks and quotes", given);
        }
        return delimiter;
    }

    private int character(String option, int usual) {
        String value = get(option);
        if (value == null) {
            return usual;
        }
        if (value.isEmpty() || value.equals("\0")) {
            return Dialect.NONE;
        }
        if (value.length() > 1 || value.charAt(0) <= ' ' || value.charAt(0) > '~') {
            throw invalid(option, "one visible ASCII character, or empty for none", value);
        }
        return value.charAt(0);
    }

    private boolean flag(String option) {
        String value = get(option);
        if (value != null && !value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw invalid(option, "true or false", value);
        }
        return Boolean.parseBoolean(value);
    }

    private @Nullable String get(String option) {
        return values.get(option.toLowerCase(Locale.ROOT));
    }

    private static <T> T checked(String option, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (TimeException e) {
            throw new Condition(e.condition(), e.sqlState()).error("Option %s: %s", option, e.getMessage());
        }
    }

    private static MullionException invalid(String option, String expected, String value) {
        return INVALID.error("The CSV option %s must be %s, not '%s'.", option, expected, value);
    }
}

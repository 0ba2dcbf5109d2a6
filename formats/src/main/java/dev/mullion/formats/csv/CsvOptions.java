package dev.mullion.formats.csv;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.Mode;
import dev.mullion.time.Zone;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options of a CSV table, under Spark's names and with Spark's defaults. */
public final class CsvOptions {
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

    private final FormatOptions values;
    private final boolean detectsAll;
    private final boolean keepsEmptyText;

    private CsvOptions(FormatOptions values, boolean detectsAll, boolean keepsEmptyText) {
        this.values = values;
        this.detectsAll = detectsAll;
        this.keepsEmptyText = keepsEmptyText;
    }

    /** The options of {@code USING csv}, whose keys are in lower case. */
    public static CsvOptions of(Map<String, String> values, Settings settings) {
        return new CsvOptions(FormatOptions.of("CSV", values, NAMES, settings), false, false);
    }

    /** For a file of which only the path is known. */
    public static CsvOptions detecting(Settings settings) {
        return new CsvOptions(FormatOptions.of("CSV", Map.of(), NAMES, settings), true, false);
    }

    /** These options, but an empty field of a STRING column is the empty string, as in Flink. */
    public CsvOptions keepingEmptyText() {
        return new CsvOptions(values, detectsAll, true);
    }

    boolean keepsEmptyText() {
        return keepsEmptyText;
    }

    /** The zone of timestamps that name none. */
    public Zone zone() {
        return values.zone();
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
        return values.get("nullvalue", "");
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
        return values.fileMode();
    }

    String encoding() {
        return values.encoding();
    }

    /** The pattern given for values of a type, if any. */
    @Nullable
    String patternFor(DataType type) {
        return values.patternFor(type);
    }

    private String delimiter(int quote) {
        String given = values.get("sep", values.get("delimiter", ","));
        String delimiter = given.equals("\\\\") ? "\\" : given.replace("\\t", "\t");
        if (delimiter.isEmpty()
                || delimiter.chars().anyMatch(c -> c == '\n' || c == '\r' || (c == quote && c < 0x80))) {
            throw values.invalid("sep", "some text without line breaks and quotes", given);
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
            throw values.invalid(option, "one visible ASCII character, or empty for none", value);
        }
        return value.charAt(0);
    }

    private boolean flag(String option) {
        return values.flag(option, false);
    }

    private @Nullable String get(String option) {
        return values.get(option);
    }
}

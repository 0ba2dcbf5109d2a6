package dev.mullion.formats.json;

import dev.mullion.columns.setting.Settings;
import dev.mullion.formats.FormatOptions;
import java.util.List;
import java.util.Map;

/** The options of JSON under Spark's names. As in Spark, one set serves reading and writing. */
public final class JsonOptions {
    private static final List<String> NAMES = List.of(
            "allowBackslashEscapingAnyCharacter",
            "allowComments",
            "allowNonNumericNumbers",
            "allowNumericLeadingZeros",
            "allowSingleQuotes",
            "allowUnquotedControlChars",
            "allowUnquotedFieldNames",
            "charset",
            "columnNameOfCorruptRecord",
            "dateFormat",
            "dropFieldIfAllNull",
            "encoding",
            "ignoreNullFields",
            "inferSchema",
            "inferTimestamp",
            "lineSep",
            "mode",
            "multiLine",
            "prefersDecimal",
            "pretty",
            "primitivesAsString",
            "samplingRatio",
            "timeZone",
            "timestampFormat",
            "timestampNTZFormat",
            "writeNonAsciiCharacterAsCodePoint");

    private JsonOptions() {}

    /** Refuses options that JSON does not have. */
    public static FormatOptions of(Map<String, String> written, Settings settings) {
        return FormatOptions.of("JSON", written, NAMES, settings);
    }
}

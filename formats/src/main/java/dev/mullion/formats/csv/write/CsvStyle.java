package dev.mullion.formats.csv.write;

import dev.mullion.columns.setting.Settings;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.csv.CsvOptions;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How text becomes the fields of a CSV file.
 *
 * @param emptyText what the empty string is written as
 * @param comment the character that no line may start with, or empty
 */
public record CsvStyle(
        String delimiter,
        String lineBreak,
        Quoting quoting,
        String nullText,
        String emptyText,
        String comment,
        boolean trimsStart,
        boolean trimsEnd)
        implements Serializable {
    /** Spark's options. Those that only reading uses are allowed, since a view has one set for both. */
    private static final List<String> NAMES = Stream.concat(
                    CsvOptions.NAMES.stream(), Stream.of("escapeQuotes", "quoteAll"))
            .toList();

    /**
     * All characters are ASCII.
     *
     * @param quote one character, or empty for none
     * @param causes the characters that make a value need quotes, besides the delimiter and line breaks
     * @param escapes pairs of a character and the one that is put before it inside quotes
     */
    public record Quoting(String quote, boolean always, String causes, String escapes) implements Serializable {}

    public static FormatOptions options(Map<String, String> written, Settings settings) {
        return FormatOptions.of("CSV", written, NAMES, settings);
    }

    /** Spark's defaults, except that no spaces are trimmed. */
    public static CsvStyle of(FormatOptions options) {
        String quote = character(options, "quote", "\"");
        String escape = character(options, "escape", "\\");
        options.allowOnly("decimalMark", ".");
        options.allowOnly("locale", "en-US", "en");
        options.allowOnly("skipRows", "0");
        options.allowOnly("headerRows", "1");
        options.allowOnly("skipFooter", "0");
        String escapes = "";
        if (!quote.isEmpty()) {
            String ofEscape = character(options, "charToEscapeQuoteEscaping", escape);
            escapes = (escape.isEmpty() || ofEscape.isEmpty() ? "" : escape + ofEscape)
                    + quote
                    + (escape.isEmpty() ? quote : escape);
        }
        String delimiter = CsvOptions.delimiter(options, c -> quote.indexOf(c) >= 0);
        String lineBreak = options.get("lineSep", "\n");
        if (lineBreak.isEmpty()) {
            throw options.invalid("lineSep", "some text", lineBreak);
        }
        return new CsvStyle(
                delimiter,
                lineBreak,
                new Quoting(
                        quote,
                        options.flag("quoteAll", false),
                        options.flag("escapeQuotes", true) ? quote : "",
                        escapes),
                options.get("nullValue", ""),
                options.get("emptyValue", quote.repeat(2)),
                character(options, "comment", quote.isEmpty() ? "" : "#"),
                options.flag("ignoreLeadingWhiteSpace", false),
                options.flag("ignoreTrailingWhiteSpace", false));
    }

    private static String character(FormatOptions options, String option, String usual) {
        String value = options.get(option, usual).replace("\0", "");
        if (!value.matches("[!-~]?")) {
            throw options.invalid(option, "one visible ASCII character, or empty for none", value);
        }
        return value;
    }
}

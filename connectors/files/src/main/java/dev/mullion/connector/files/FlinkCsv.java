package dev.mullion.connector.files;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.files.write.Encoding;
import dev.mullion.connector.files.write.PartSink;
import dev.mullion.formats.csv.CsvOptions;
import dev.mullion.formats.csv.CsvValue;
import dev.mullion.formats.csv.write.CsvStyle;
import dev.mullion.planner.catalog.ConnectorOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code csv.*} options of a filesystem table, with Flink's defaults.
 *
 * @param quote one character, or empty for none; so is {@code escape}
 * @param nullLiteral null if no text stands for NULL
 */
record FlinkCsv(
        String delimiter,
        String quote,
        String escape,
        @Nullable String nullLiteral,
        boolean allowsComments,
        boolean ignoresErrors,
        boolean multiLine)
        implements FlinkFormat {
    private static final String DELIMITER = "csv.field-delimiter";
    private static final String QUOTE = "csv.quote-character";
    private static final String NO_QUOTE = "csv.disable-quote-character";
    private static final String ESCAPE = "csv.escape-character";
    private static final String NULL_LITERAL = "csv.null-literal";
    private static final String COMMENTS = "csv.allow-comments";
    private static final String IGNORE_ERRORS = "csv.ignore-parse-errors";
    private static final String MULTI_LINE = "csv.multi-line";
    static final List<String> OPTIONS =
            List.of(DELIMITER, QUOTE, NO_QUOTE, ESCAPE, NULL_LITERAL, COMMENTS, IGNORE_ERRORS, MULTI_LINE);

    static FlinkCsv of(ConnectorOptions options, StructType schema) {
        for (Field field : schema.fields()) {
            // Flink holds binary values in Base64, which the reader would give back as it is.
            if (!CsvValue.canRead(field.type()) || field.type() == ScalarType.BINARY) {
                throw new Condition("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE", "0A000")
                        .error(
                                "The column %s has the type %s, which the csv format does not support.",
                                field.name(), field.type().sql());
            }
        }
        if (options.flag(NO_QUOTE) && options.has(QUOTE)) {
            throw options.invalid(NO_QUOTE, "false beside '" + QUOTE + "'");
        }
        String quote = options.flag(NO_QUOTE) ? "" : character(options, QUOTE, "\"");
        String delimiter = delimiter(options);
        if (delimiter.equals(quote)) {
            throw options.invalid(options.has(QUOTE) ? QUOTE : DELIMITER, "another character");
        }
        String nullLiteral = options.text(NULL_LITERAL);
        if (nullLiteral != null && nullLiteral.chars().anyMatch(c -> (delimiter + quote + "\r\n").indexOf(c) >= 0)) {
            throw options.invalid(NULL_LITERAL, "free of the delimiter, the quote and line breaks");
        }
        return new FlinkCsv(
                delimiter,
                quote,
                character(options, ESCAPE, ""),
                nullLiteral,
                options.flag(COMMENTS),
                options.flag(IGNORE_ERRORS),
                options.flag(MULTI_LINE));
    }

    /** The same options as the reader names them. */
    CsvOptions forReading(Settings settings) {
        Map<String, String> values = new HashMap<>(Map.of("sep", delimiter, "quote", quote, "escape", escape));
        if (nullLiteral != null) {
            values.put("nullvalue", nullLiteral);
        }
        if (allowsComments) {
            values.put("comment", "#");
        }
        if (ignoresErrors) {
            values.put("mode", "PERMISSIVE");
        }
        if (multiLine) {
            values.put("multiline", "true");
        }
        CsvOptions options = CsvOptions.of(values, settings);
        return "".equals(nullLiteral) ? options : options.keepingEmptyText();
    }

    CsvStyle forWriting() {
        String special = quote + escape;
        return new CsvStyle(
                delimiter,
                "\n",
                new CsvStyle.Quoting(quote, false, special, special.replaceAll("\\p{Punct}", "$0$0")),
                nullLiteral == null ? "" : nullLiteral,
                quote.repeat(2),
                allowsComments ? "#" : "",
                false,
                false);
    }

    @Override
    public String name() {
        return "csv";
    }

    @Override
    public FileFormat read(String path, List<DataFile> files, StructType schema, Settings settings) {
        return new CsvFiles(files, forReading(settings), schema);
    }

    @Override
    public Encoding write(StructType schema, Settings settings) {
        return PartSink.csv(schema, forWriting(), settings);
    }

    @Override
    public String advice() {
        return "The files are read as UTF-8 without a header. See the options '%s' and '%s', or set '%s' to read past malformed rows."
                .formatted(DELIMITER, MULTI_LINE, IGNORE_ERRORS);
    }

    private static String delimiter(ConnectorOptions options) {
        String given = options.has(DELIMITER) ? options.required(DELIMITER) : ",";
        String delimiter = given.matches("\\\\u\\p{XDigit}{4}")
                ? Character.toString(Integer.parseInt(given.substring(2), 16))
                : given.replace("\\t", "\t");
        if (delimiter.length() != 1 || "\r\n".contains(delimiter)) {
            throw options.invalid(DELIMITER, "one character, and no line break");
        }
        return delimiter;
    }

    private static String character(ConnectorOptions options, String key, String usual) {
        String value = options.text(key);
        if (value != null && !value.matches("\\p{Punct}")) {
            throw options.invalid(key, "one ASCII punctuation mark");
        }
        return value == null ? usual : value;
    }
}

package dev.mullion.engine.format;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.formats.csv.CsvOptions;
import dev.mullion.formats.csv.CsvValue;
import dev.mullion.formats.csv.write.CsvEncoder;
import dev.mullion.formats.csv.write.CsvStyle;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.catalog.ConnectorOptions;
import dev.mullion.time.Zone;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@code csv.*} options of a table, with Flink's defaults.
 *
 * @param quote one character, or empty for none; so is {@code escape}
 * @param nullLiteral null if no text stands for NULL
 */
public record DeclaredCsv(
        String delimiter,
        String quote,
        String escape,
        @Nullable String nullLiteral,
        boolean allowsComments,
        boolean ignoresErrors,
        boolean multiLine)
        implements Serializable {
    public static final String DELIMITER = "csv.field-delimiter";
    private static final String QUOTE = "csv.quote-character";
    private static final String NO_QUOTE = "csv.disable-quote-character";
    private static final String ESCAPE = "csv.escape-character";
    private static final String NULL_LITERAL = "csv.null-literal";
    private static final String COMMENTS = "csv.allow-comments";
    public static final String IGNORE_ERRORS = "csv.ignore-parse-errors";
    public static final String MULTI_LINE = "csv.multi-line";
    public static final List<String> OPTIONS =
            List.of(DELIMITER, QUOTE, NO_QUOTE, ESCAPE, NULL_LITERAL, COMMENTS, IGNORE_ERRORS, MULTI_LINE);

    public static DeclaredCsv of(ConnectorOptions options, StructType schema) {
        for (Field field : schema.fields()) {
            // Flink holds binary values in Base64, which the reader would give back as it is.
            if (!CsvValue.canRead(field.type()) || field.type() == ScalarType.BINARY) {
                throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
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
        return new DeclaredCsv(
                delimiter,
                quote,
                character(options, ESCAPE, ""),
                nullLiteral,
                options.flag(COMMENTS),
                options.flag(IGNORE_ERRORS),
                options.flag(MULTI_LINE));
    }

    /** The same options as the reader names them. */
    public CsvOptions forReading(Settings settings) {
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

    /** Gives each row's line, on one thread. A value is its cast to STRING, and an instant is in UTC with a final Z. */
    public Function<Batch, BytesVector> newEncoder(StructType schema, Settings settings) {
        BindContext inUtc = new BindContext(settings, Zone.UTC, 0);
        Evaluator casts = Texts.of(schema, column -> {
                    Expression text = Texts.cast(column, settings, Zone.UTC);
                    return column.type() == ScalarType.TIMESTAMP
                            ? FunctionTable.call("concat", inUtc, text, new Literal("Z", ScalarType.STRING))
                            : text;
                })
                .newEvaluator();
        CsvEncoder encoder = new CsvEncoder(forWriting(), schema.names());
        return rows -> encoder.encode(casts.evaluate(rows));
    }

    private CsvStyle forWriting() {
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

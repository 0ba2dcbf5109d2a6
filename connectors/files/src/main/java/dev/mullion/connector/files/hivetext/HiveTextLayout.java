package dev.mullion.connector.files.hivetext;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.FormatOptions;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.time.Zone;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * How the values of a row stand in a line.
 *
 * @param separators a character for each level of nesting, the first for the columns
 * @param escape the character that makes the next one plain, or {@link #NO_ESCAPE}
 * @param escapesLineBreaks whether the escape character before n or r stands for a line break
 * @param requiredColumns so many fields every line has; later columns were added after some lines were written
 */
public record HiveTextLayout(
        String separators,
        int escape,
        boolean escapesLineBreaks,
        String nullText,
        int headerLines,
        int requiredColumns,
        String encoding,
        Settings settings)
        implements Serializable {
    static final int NO_ESCAPE = Integer.MIN_VALUE;

    /** Hive's separators from the fourth level on. It leaves out the characters that mean something in text. */
    private static final String DEEPER = "\4\5\6\7\10\13\16\17\20\21\22\23\24\25\26\27\30\31\32\34\35\36\37";
    /** Properties that change what a line means, with the only value that is supported. */
    private static final Map<String, String> FIXED = Map.of(
            "skip.footer.line.count",
            "0",
            "serialization.last.column.takes.rest",
            "false",
            "timestamp.formats",
            "",
            "hive.serialization.decode.binary.as.base64",
            "true");

    /** The options are the SerDe's and the table's properties, of which Hive too passes over those that it does not know. */
    public static HiveTextLayout of(Map<String, String> values, StructType schema, Settings settings) {
        FormatOptions options = new FormatOptions("Hive text", values, settings);
        FIXED.forEach((key, supported) -> {
            if (!options.get(key, supported).equalsIgnoreCase(supported)) {
                throw Condition.UNSUPPORTED_FEATURE.error(
                        "The property %s of a Hive text table is not supported.", key);
            }
        });
        if (character(options, "line.delim", '\n') != '\n') {
            throw options.invalid("line.delim", "a newline", options.get("line.delim", ""));
        }
        String separators = new String(new char[] {
                    character(
                            options, options.get("field.delim") == null ? "serialization.format" : "field.delim", '\1'),
                    // Hive before version 3 misspells this key.
                    character(
                            options,
                            options.get("collection.delim") == null ? "colelction.delim" : "collection.delim",
                            '\2'),
                    character(options, "mapkey.delim", '\3')
                })
                + DEEPER;
        if (levels(schema) > separators.length()) {
            throw Condition.LIMIT_EXCEEDED.error("Hive text has at most %d levels of nesting.", separators.length());
        }
        return new HiveTextLayout(
                separators,
                options.get("escape.delim") == null ? NO_ESCAPE : character(options, "escape.delim", '\\'),
                options.flag("serialization.escape.crlf", false),
                options.get("serialization.null.format", "\\N"),
                count(options, "skip.header.line.count", 0),
                count(options, CatalogTable.REQUIRED_COLUMNS, schema.fields().size()),
                new FormatOptions(
                                options.format(),
                                Map.of("encoding", options.get("serialization.encoding", "UTF-8")),
                                settings)
                        .encoding(),
                settings);
    }

    byte separator(int level) {
        return (byte) separators.charAt(level);
    }

    /** Converts a column. As in Spark, a timestamp's text is in the system's zone, so the session's does not move it. */
    UnaryOperator<Vector> converter(DataType from, DataType to) {
        Settings plain = Settings.DEFAULTS;
        BindContext context = new BindContext(plain, Zone.of(plain.timeZone()), 0);
        Column input = Column.fresh("value", from, true);
        Expression output = from == ScalarType.BINARY
                ? FunctionTable.call(
                        "translate",
                        context,
                        FunctionTable.call("base64", context, input),
                        Literal.of("\r\n"),
                        Literal.of(""))
                : to == ScalarType.BINARY
                        ? FunctionTable.call("try_to_binary", context, input, Literal.of("base64"))
                        : Casts.orNull(input, to, context);
        Evaluator evaluator = new Evaluator(List.of(output), List.of(input), new UnparsedValues());
        return values -> evaluator.evaluate(new Batch(values.size(), values)).column(0);
    }

    private static int levels(DataType type) {
        return switch (type) {
            case StructType struct ->
                1
                        + struct.types().stream()
                                .mapToInt(HiveTextLayout::levels)
                                .max()
                                .orElse(0);
            case ArrayType array -> 1 + levels(array.element());
            case MapType map -> 1 + levels(map.entry());
            default -> 0;
        };
    }

    /** Hive takes a number as a character's code. */
    private static char character(FormatOptions options, String key, char usual) {
        String text = options.get(key, "");
        int code = text.isEmpty()
                ? usual
                : text.matches("\\d{1,3}") ? Integer.parseInt(text) : text.length() == 1 ? text.charAt(0) : -1;
        if (code < 0 || code > Byte.MAX_VALUE) {
            throw options.invalid(key, "one ASCII character", text);
        }
        return (char) code;
    }

    private static int count(FormatOptions options, String key, int usual) {
        String text = options.get(key, String.valueOf(usual)).strip();
        if (!text.matches("\\d{1,6}")) {
            throw options.invalid(key, "a whole number below a million", text);
        }
        return Integer.parseInt(text);
    }
}

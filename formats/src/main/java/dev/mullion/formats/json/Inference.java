package dev.mullion.formats.json;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.text.TimeParser;
import org.jspecify.annotations.Nullable;

/** The rules by which types are inferred, and what all the guesses of one schema share. */
final class Inference {
    private static final int MAX_FIELDS = 10_000;

    enum Purpose {
        /** {@code schema_of_json}, where Spark's answer is all that counts. */
        FUNCTION,
        /** Spark's types for a file, except where they would lose digits. */
        NAMED_FORMAT,
        /** {@code FROM 'path'}: also dates and timestamps, and the keys in their own order. */
        PATH_ONLY
    }

    final Purpose purpose;
    final boolean primitivesAsString;
    final boolean prefersDecimal;
    final boolean dropsNullFields;
    final @Nullable TimeParser dates;
    final @Nullable TimeParser timestamps;
    private int fields;

    Inference(Purpose purpose, FormatOptions options) {
        this.purpose = purpose;
        primitivesAsString = options.flag("primitivesAsString", false);
        prefersDecimal = options.flag("prefersDecimal", false);
        dropsNullFields = options.flag("dropFieldIfAllNull", false);
        dates = purpose == Purpose.PATH_ONLY ? parser(ScalarType.DATE, options) : null;
        timestamps = options.flag("inferTimestamp", purpose == Purpose.PATH_ONLY)
                ? parser(ScalarType.TIMESTAMP, options)
                : null;
    }

    /** In a file that would drop the zeros of "007". */
    boolean takesQuotedDecimals() {
        return prefersDecimal && purpose == Purpose.FUNCTION;
    }

    void countField() {
        if (++fields > MAX_FIELDS) {
            throw Condition.LIMIT_EXCEEDED
                    .error("The JSON has more than %d different keys, which is the limit for inference.", MAX_FIELDS)
                    .hint("Declare the columns, with a MAP for objects whose keys are data.");
        }
    }

    private static TimeParser parser(DataType type, FormatOptions options) {
        return new TimeParser(type, options.patternFor(type), options.zone(), true);
    }
}

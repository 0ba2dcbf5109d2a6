package dev.mullion.formats.csv;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column and the way in which its values are spelled.
 *
 * @param pattern the datetime pattern, or null for the forms that a cast takes
 * @param numerals how numbers are written, or null for the forms that a cast takes
 * @param inferred whether the type is a guess, in which case a value that it would alter does not fit
 * @param words what options name as the text of NaN and the infinities
 */
record Column(
        String name,
        DataType type,
        @Nullable String pattern,
        @Nullable Numerals numerals,
        boolean inferred,
        Map<String, Double> words)
        implements Serializable {
    Column(String name, DataType type, @Nullable String pattern, @Nullable Numerals numerals, boolean inferred) {
        this(name, type, pattern, numerals, inferred, Map.of());
    }

    static Column text(String name) {
        return new Column(name, ScalarType.STRING, null, null, false);
    }
}

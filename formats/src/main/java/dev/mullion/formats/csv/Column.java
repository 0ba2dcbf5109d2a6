package dev.mullion.formats.csv;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column and the way in which its values are spelled.
 *
 * @param pattern the datetime pattern, or null for the forms that a cast takes
 * @param numerals how doubles are written, or null for the forms that a cast takes
 * @param inferred whether the type is a guess, in which case a value that it would alter does not fit
 */
record Column(
        String name,
        DataType type,
        @Nullable String pattern,
        @Nullable Numerals numerals,
        boolean inferred) implements Serializable {
    static Column text(String name) {
        return new Column(name, ScalarType.STRING, null, null, false);
    }
}

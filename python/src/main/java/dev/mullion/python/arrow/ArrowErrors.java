package dev.mullion.python.arrow;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;

/** What can be wrong with Arrow data. */
final class ArrowErrors {
    private static final Condition MALFORMED_ARROW_DATA = new Condition("MALFORMED_ARROW_DATA", "22000");
    private static final Condition UNSUPPORTED_ARROWTYPE = new Condition("UNSUPPORTED_ARROWTYPE", "0A000");

    private ArrowErrors() {}

    static MullionException malformed(String reason) {
        return MALFORMED_ARROW_DATA.error("The Arrow data is malformed: %s.", reason);
    }

    static MullionException unsupported(String field, String type) {
        return UNSUPPORTED_ARROWTYPE.error("The field `%s` has the Arrow type %s, which has no SQL type.", field, type);
    }

    static MullionException invalidText(String field) {
        return Condition.INVALID_UTF8_STRING.error("The Arrow field `%s` holds a string that is not UTF-8.", field);
    }

    static MullionException outOfRange(String field, String type) {
        return Condition.ARITHMETIC_OVERFLOW.error("The Arrow field `%s` holds a value too large for %s.", field, type);
    }
}

package dev.mullion.function.general.text;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.Sql;
import dev.mullion.function.definition.SqlType;

/** Reads strings that are lists with a delimiter, without cutting them up. */
final class Delimited {
    private static final Bytes COMMA = Bytes.of(",");

    private Delimited() {}

    @Scalar(
            name = "substring_index",
            returns = SqlType.STRING,
            doc = "Gives what stands before the nth delimiter, or for a negative n after the nth from the end.",
            example = "substring_index('www.example.com', '.', -2)")
    static void substringIndex(Bytes text, Bytes delimiter, @Sql(SqlType.INT) int count, BytesBuilder out) {
        if (count == 0 || delimiter.length() == 0) {
            return;
        }
        // Each position is tried, since delimiters that overlap all count.
        int step = Integer.signum(count);
        int last = text.end() - delimiter.length();
        int missing = count;
        for (int at = count > 0 ? text.start() : last; at >= text.start() && at <= last; at += step) {
            if (text.array()[at] == delimiter.array()[delimiter.start()] && Utf8.standsAt(text, at, delimiter)) {
                missing -= step;
                if (missing == 0) {
                    out.append(
                            text.array(),
                            count > 0 ? text.start() : at + delimiter.length(),
                            count > 0 ? at : text.end());
                    return;
                }
            }
        }
        out.append(text);
    }

    @Scalar(
            name = "find_in_set",
            returns = SqlType.INT,
            doc = "Gives the position, counted from 1, of a string in a list with commas, or 0.",
            example = "find_in_set('b', 'a,b,c')")
    static int findInSet(Bytes item, Bytes list) {
        int start = list.start();
        for (int number = 1; start <= list.end(); number++) {
            int comma = Utf8.find(list, start, COMMA);
            int end = comma < 0 ? list.end() : comma;
            if (end - start == item.length() && Utf8.standsAt(list, start, item)) {
                return number;
            }
            start = end + 1;
        }
        return 0;
    }
}

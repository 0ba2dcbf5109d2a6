package dev.mullion.formats.csv;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The fields of a record that a query needs.
 *
 * @param fields those to split off: first those that the query shows, and then those that are only checked
 * @param shown the number of columns in a batch
 * @param corruptAt where the text of malformed records stands in a batch, or -1
 * @param width the fields from here on must be empty
 */
record Selection(List<Integer> fields, int shown, int corruptAt, int width) implements Serializable {
    static final Selection NOTHING = new Selection(List.of(), 0, -1, 0);

    /** From positions in a schema, which has the column for malformed records at {@code corruptField} or not at all. */
    static Selection of(List<Integer> wanted, int corruptField, int width, int fieldCount) {
        int corruptAt = wanted.indexOf(corruptField);
        Stream<Integer> stored = wanted.stream()
                .filter(field -> field != corruptField)
                .map(field -> corruptField >= 0 && field > corruptField ? field - 1 : field);
        // Any field can make a record corrupt, so that column needs all of them read.
        Stream<Integer> checked =
                IntStream.range(corruptAt < 0 ? width : 0, fieldCount).boxed();
        return new Selection(Stream.concat(stored, checked).distinct().toList(), wanted.size(), corruptAt, width);
    }
}

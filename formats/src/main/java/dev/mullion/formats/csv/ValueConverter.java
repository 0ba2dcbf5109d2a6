package dev.mullion.formats.csv;

import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Int128;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.WordVectors;
import dev.mullion.formats.text.BadText;
import dev.mullion.time.Zone;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Converts a column of numbers, booleans, dates or timestamps. */
final class ValueConverter implements Converter {
    private final Layout layout;
    private final ValueParser parser;
    private long[] words = new long[0];
    private long[] highWords = new long[0];

    ValueConverter(Column column, Zone zone) {
        layout = column.type().layout();
        parser = new ValueParser(column, zone);
    }

    @Override
    public Vector convert(Cells cells, boolean @Nullable [] nulls, IntConsumer reject) {
        int count = cells.count();
        if (words.length < count) {
            words = new long[count];
            highWords = new long[layout == Layout.INT128 ? count : 0];
        }
        for (int row = parseFrom(0, cells, nulls); row < count; row = parseFrom(row + 1, cells, nulls)) {
            reject.accept(row);
            nulls = nulls == null ? new boolean[count] : nulls;
            nulls[row] = true;
        }
        return WordVectors.of(layout, highWords, words, count, nulls);
    }

    /** Gives the first row that is no value of the type, or the number of rows. */
    private int parseFrom(int first, Cells cells, boolean @Nullable [] nulls) {
        byte[] text = cells.text();
        int count = cells.count();
        int row = first;
        try {
            for (; row < count; row++) {
                if (nulls != null && nulls[row]) {
                    words[row] = 0;
                } else if (layout == Layout.INT128) {
                    Int128 value = parser.parseDecimal(text, cells.start(row), cells.end(row));
                    highWords[row] = value.high();
                    words[row] = value.low();
                } else {
                    words[row] = parser.parse(text, cells.start(row), cells.end(row));
                }
            }
        } catch (BadText e) {
            words[row] = 0;
        }
        return row;
    }
}

package dev.mullion.formats.json;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Int128;
import dev.mullion.formats.WordVectors;
import dev.mullion.formats.text.BadText;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values of a fixed width: booleans, numbers, times and intervals. */
final class WordColumn extends JsonColumn {
    private final WordParser parser;
    private long[] words = new long[16];

    /** The upper halves of wide decimals. */
    private long[] highs = new long[0];

    WordColumn(Conversion conversion, String path, DataType type) {
        super(conversion, path, type);
        parser = new WordParser(type, conversion.rules(), conversion.options());
    }

    @Override
    protected boolean set(int row, Tape tape, int token) {
        if (row == words.length) {
            words = Arrays.copyOf(words, 2 * row);
        }
        try {
            if (type instanceof DecimalType decimal) {
                Int128 value = parser.parseDecimal(tape, token, decimal);
                highs = Growth.ensure(highs, row + 1);
                highs[row] = value.high();
                words[row] = value.low();
            } else {
                words[row] = parser.parse(tape.kind(token), tape.text(), tape.start(token), tape.end(token));
            }
            return true;
        } catch (BadText e) {
            return false;
        }
    }

    @Override
    protected void setEmpty(int row) {
        words = Growth.ensure(words, row + 1);
        words[row] = 0;
        if (row < highs.length) {
            highs[row] = 0;
        }
    }

    @Override
    protected void truncateParts(int count) {}

    @Override
    protected FlatVector take(int count, boolean @Nullable [] flags) {
        return WordVectors.of(type.layout(), highs, words, count, flags);
    }
}

package dev.mullion.formats.csv;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.text.Utf8Check;
import dev.mullion.formats.text.Words;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Converts a column of strings or binary values: into a dictionary for as long as they are few and short. */
final class TextConverter implements Converter {
    private final boolean mustBeUtf8;
    private final Utf8Check utf8 = new Utf8Check();
    private @Nullable ShortTexts dictionary = new ShortTexts(this::isValid);

    TextConverter(DataType type) {
        mustBeUtf8 = type == ScalarType.STRING;
    }

    @Override
    public Vector convert(Cells cells, boolean @Nullable [] nulls, IntConsumer reject) {
        Vector encoded = dictionary == null ? null : dictionary.encode(cells, nulls);
        if (encoded != null) {
            return encoded;
        }
        dictionary = null;

        int count = cells.count();
        int[] offsets = new int[count + 1];
        for (int row = 0; row < count; row++) {
            offsets[row + 1] = offsets[row] + cells.end(row) - cells.start(row);
        }
        byte[] text = cells.text();
        byte[] data = new byte[offsets[count] + Long.BYTES];
        for (int row = 0; row < count; row++) {
            // Whole words are quicker to copy, and the next value overwrites what is too much.
            int shift = cells.start(row) - offsets[row];
            for (int at = offsets[row]; at < offsets[row + 1]; at += Long.BYTES) {
                Words.set(data, at, Words.get(text, at + shift));
            }
        }
        BytesVector values = new BytesVector(count, data, offsets, nulls);
        return allValid(data, offsets, count) ? values : repaired(values, reject);
    }

    /** Values are valid if their text is when joined, and none of them starts inside a character. */
    private boolean allValid(byte[] data, int[] offsets, int count) {
        int end = offsets[count];
        Words.set(data, end, 0);
        long seen = 0;
        for (int at = 0; at < end; at += Long.BYTES) {
            seen |= Words.get(data, at);
        }
        if ((seen & Words.HIGH_BITS) == 0) {
            return true;
        }
        for (int row = 0; row < count; row++) {
            if ((data[offsets[row]] & 0xC0) == 0x80) {
                return !mustBeUtf8;
            }
        }
        return isValid(new Bytes(data, 0, end));
    }

    private boolean isValid(Bytes text) {
        return !mustBeUtf8 || utf8.firstInvalid(text.array(), text.start(), text.end()) < 0;
    }

    /** Puts the replacement character for what is not UTF-8. */
    private Vector repaired(BytesVector values, IntConsumer reject) {
        BytesBuilder builder = new BytesBuilder(values.size());
        for (int row = 0; row < values.size(); row++) {
            if (!isValid(values.get(row))) {
                reject.accept(row);
            }
            builder.append(values.get(row).toString());
            builder.endRow();
        }
        return builder.build(values.nulls());
    }
}

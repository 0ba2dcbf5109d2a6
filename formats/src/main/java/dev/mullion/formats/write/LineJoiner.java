package dev.mullion.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.vector.ByteWords;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Puts columns of text side by side, as they are. */
public final class LineJoiner {
    /** Most values are short, and are copied as two words with whatever follows them. */
    private static final int SHORT = 2 * Long.BYTES;

    private final byte[] delimiter;
    private final byte[] lineBreak;

    public LineJoiner(String delimiter, String lineBreak) {
        this.delimiter = delimiter.getBytes(UTF_8);
        this.lineBreak = lineBreak.getBytes(UTF_8);
    }

    /** A column whose row is the value at {@code ids[row]}, or else at {@code row}. */
    private record Source(BytesVector values, int @Nullable [] ids, byte[] after) {
        int at(int row) {
            return ids == null ? row : ids[row];
        }

        long length(int rows) {
            int[] offsets = values.offsets();
            long length = ids == null ? offsets[rows] - offsets[0] : 0;
            for (int row = 0; ids != null && row < rows; row++) {
                length += offsets[ids[row] + 1] - offsets[ids[row]];
            }
            return length + (long) rows * after.length;
        }
    }

    /** One line for each row, in which NULL is empty. There is at least one column. */
    public BytesVector join(Vector... columns) {
        int rows = columns[0].size();
        Source[] sources = new Source[columns.length];
        long length = SHORT;
        for (int column = 0; column < columns.length; column++) {
            byte[] after = column + 1 < columns.length ? delimiter : lineBreak;
            sources[column] = columns[column] instanceof DictionaryVector encoded
                    ? new Source((BytesVector) encoded.dictionary(), encoded.ids(), after)
                    : new Source((BytesVector) columns[column].flatten(), null, after);
            length += sources[column].length(rows);
        }
        BytesBuilder lines = new BytesBuilder(rows, 0);
        byte[] out = lines.reserve(length);
        int end = 0;
        for (int row = 0; row < rows; row++) {
            for (Source source : sources) {
                end = copy(source.values, source.at(row), out, end);
                out[end++] = source.after[0];
                for (int part = 1; part < source.after.length; part++) {
                    out[end++] = source.after[part];
                }
            }
            lines.advanceTo(end);
            lines.endRow();
        }
        return lines.build(null);
    }

    private static int copy(BytesVector column, int row, byte[] out, int position) {
        byte[] data = column.data();
        int start = column.offsets()[row];
        int length = column.isNull(row) ? 0 : column.offsets()[row + 1] - start;
        if (length <= SHORT && start <= data.length - SHORT) {
            ByteWords.LITTLE_ENDIAN.set(out, position, (long) ByteWords.LITTLE_ENDIAN.get(data, start));
            ByteWords.LITTLE_ENDIAN.set(
                    out, position + Long.BYTES, (long) ByteWords.LITTLE_ENDIAN.get(data, start + Long.BYTES));
        } else {
            System.arraycopy(data, start, out, position, length);
        }
        return position + length;
    }
}

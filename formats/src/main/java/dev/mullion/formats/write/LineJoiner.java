package dev.mullion.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Puts columns of text side by side, as they are. */
public final class LineJoiner {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    /** Most values are short, and are copied as two words with whatever follows them. */
    private static final int SHORT = 2 * Long.BYTES;

    private final byte[] delimiter;
    private final byte[] lineBreak;

    public LineJoiner(String delimiter, String lineBreak) {
        this.delimiter = delimiter.getBytes(UTF_8);
        this.lineBreak = lineBreak.getBytes(UTF_8);
    }

    /** One line for each row, in which NULL is empty. There is at least one column. */
    public BytesVector join(BytesVector... columns) {
        int rows = columns[0].size();
        long length = (long) rows * ((columns.length - 1L) * delimiter.length + lineBreak.length);
        for (BytesVector column : columns) {
            length += column.offsets()[rows] - column.offsets()[0];
        }
        BytesBuilder lines = new BytesBuilder(rows, 0);
        byte[] out = lines.reserve(length + SHORT);
        int end = 0;
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns.length; column++) {
                end = copy(columns[column], row, out, end);
                for (byte part : column + 1 < columns.length ? delimiter : lineBreak) {
                    out[end++] = part;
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
            WORDS.set(out, position, (long) WORDS.get(data, start));
            WORDS.set(out, position + Long.BYTES, (long) WORDS.get(data, start + Long.BYTES));
        } else {
            System.arraycopy(data, start, out, position, length);
        }
        return position + length;
    }
}

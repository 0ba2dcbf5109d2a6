package dev.mullion.formats.parquet.write;

import dev.mullion.columns.vector.BytesBuilder;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Writes Parquet's mix of repeated and bit-packed runs. Each call ends its last run, so calls can follow one another. */
final class RunEncoder {
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private static final int GROUP = 8;

    /** A shorter repetition stays bit-packed, which is quicker to read than many runs. */
    private static final int MIN_REPEATS = 2 * GROUP;

    /** The most values that a header of one byte can announce. */
    private static final int MAX_PACKED = 63 * GROUP;

    private RunEncoder() {}

    static void encode(int[] values, int count, int width, BytesBuilder out) {
        int packedFrom = 0;
        int at = 0;
        while (at < count) {
            int end = at + 1;
            while (end < count && values[end] == values[at]) {
                end++;
            }
            // Packed runs hold whole groups, so the last few values become short repetitions.
            if (end - at >= MIN_REPEATS || count - at < GROUP) {
                pack(values, packedFrom, at, width, out);
                repeat(values[at], end - at, width, out);
                packedFrom = end;
                at = end;
            } else {
                at += GROUP;
            }
        }
        pack(values, packedFrom, at, width, out);
    }

    static void repeat(int value, int count, int width, BytesBuilder out) {
        long header = (long) count << 1;
        for (; header >= 0x80; header >>>= 7) {
            out.append((byte) (header | 0x80));
        }
        out.append((byte) header);
        for (int shift = 0; shift < width; shift += Byte.SIZE) {
            out.append((byte) (value >>> shift));
        }
    }

    private static void pack(int[] values, int from, int to, int width, BytesBuilder out) {
        for (int start = from; start < to; start += MAX_PACKED) {
            int end = Math.min(to, start + MAX_PACKED);
            int groups = (end - start) / GROUP;
            out.append((byte) (groups << 1 | 1));
            byte[] bytes = out.reserve(groups * width + Integer.BYTES);
            int position = out.position();
            long pending = 0;
            int bits = 0;
            for (int at = start; at < end; at++) {
                pending |= (long) values[at] << bits;
                bits += width;
                if (bits >= Integer.SIZE) {
                    INTS.set(bytes, position, (int) pending);
                    position += Integer.BYTES;
                    pending >>>= Integer.SIZE;
                    bits -= Integer.SIZE;
                }
            }
            INTS.set(bytes, position, (int) pending);
            out.advanceTo(out.position() + groups * width);
        }
    }
}

package dev.mullion.formats.parquet.page;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Rewrites delta and byte-stream-split pages as plain ones, so that values have a single decoder. */
final class RareEncodings {
    /** Writers use blocks of 128 to 2,048 values. The library allocates by what the page says. */
    private static final int MAX_DELTA_BLOCK = 1 << 20;

    private RareEncodings() {}

    /** @param maxCount the page's number of entries, which its values cannot exceed */
    static PageBytes toPlain(Storage storage, Encoding encoding, PageBytes input, int maxCount, PageBuffer buffer) {
        Type type = storage.type();
        boolean isBytes = type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY;
        if (encoding == Encoding.BYTE_STREAM_SPLIT && type != Type.BYTE_ARRAY && type != Type.BOOLEAN) {
            return interleave(input, storage.width(), buffer);
        }
        if (encoding == Encoding.DELTA_BINARY_PACKED && (type == Type.INT32 || type == Type.INT64)) {
            return integers(readDeltas(input, maxCount), storage.width(), buffer);
        }
        if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && isBytes) {
            long[] lengths = readDeltas(input, maxCount);
            return strings(storage, new long[lengths.length], lengths, input, buffer);
        }
        if (encoding == Encoding.DELTA_BYTE_ARRAY && isBytes) {
            long[] prefixes = readDeltas(input, maxCount);
            return strings(storage, prefixes, readDeltas(input, maxCount), input, buffer);
        }
        throw ParquetFault.unsupported(encoding + " encoding of " + type);
    }

    /** Rewrites levels in the deprecated encoding, which packs the highest bit first, with the lowest bit first. */
    static PageBytes reorderLevels(PageBytes input, int count, int width) {
        long bits = (long) count * width;
        int start = input.advance(Math.ceilDiv(bits, Byte.SIZE));
        int length = input.position - start;
        byte[] packed = new byte[length + PageBuffer.SLACK];
        for (long bit = 0; bit < bits; bit++) {
            int isSet = input.data[start + (int) (bit >>> 3)] >> (7 - (bit & 7)) & 1;
            long target = bit + width - 1 - 2 * (bit % width);
            packed[(int) (target >>> 3)] |= (byte) (isSet << (target & 7));
        }
        return new PageBytes(packed, 0, length);
    }

    private static PageBytes interleave(PageBytes input, int width, PageBuffer buffer) {
        int count = input.remaining() / width;
        byte[] plain = buffer.reserve(input.remaining());
        byte[] data = input.data;
        for (int stream = 0; count > 0 && stream < width; stream++) {
            int start = input.advance(count);
            for (int i = 0; i < count; i++) {
                plain[i * width + stream] = data[start + i];
            }
        }
        return new PageBytes(plain, 0, count * width);
    }

    private static PageBytes integers(long[] values, int width, PageBuffer buffer) {
        byte[] plain = buffer.reserve((long) values.length * width);
        for (int i = 0; i < values.length; i++) {
            PageBytes.LONG.set(plain, i * width, values[i]); // The next value overwrites an int's upper half.
        }
        return new PageBytes(plain, 0, values.length * width);
    }

    /** Each value is a prefix of the one before it, and then a suffix from {@code input}. */
    private static PageBytes strings(
            Storage storage, long[] prefixes, long[] suffixes, PageBytes input, PageBuffer buffer) {
        int header = storage.type() == Type.BYTE_ARRAY ? Integer.BYTES : 0;
        long total = totalLength(storage, prefixes, suffixes, input.remaining());
        byte[] plain = buffer.reserve(total + (long) header * suffixes.length);
        int previous = 0;
        int position = 0;
        for (int i = 0; i < suffixes.length; i++) {
            int prefix = (int) prefixes[i];
            int suffix = (int) suffixes[i];
            PageBytes.INT.set(plain, position, prefix + suffix);
            position += header;
            System.arraycopy(plain, previous, plain, position, prefix);
            System.arraycopy(input.data, input.advance(suffix), plain, position + prefix, suffix);
            previous = position;
            position += prefix + suffix;
        }
        return new PageBytes(plain, 0, position);
    }

    private static long totalLength(Storage storage, long[] prefixes, long[] suffixes, int available) {
        if (prefixes.length != suffixes.length) {
            throw malformedDeltas();
        }
        long total = 0;
        int length = 0;
        for (int i = 0; i < suffixes.length; i++) {
            int prefix = (int) prefixes[i];
            int suffix = (int) suffixes[i];
            if (prefix < 0 || prefix > length || suffix < 0 || suffix > available) {
                throw malformedDeltas();
            }
            available -= suffix;
            length = prefix + suffix;
            total += length;
            if (storage.type() == Type.FIXED_LEN_BYTE_ARRAY && length != storage.width()) {
                throw malformedDeltas();
            }
        }
        return total;
    }

    private static long[] readDeltas(PageBytes input, int maxCount) {
        PageBytes header = new PageBytes(input.data, input.position, input.end);
        long blockSize = header.readVarint();
        long miniBlocks = header.readVarint();
        long count = header.readVarint();
        if (blockSize > MAX_DELTA_BLOCK
                || miniBlocks > blockSize
                || count > maxCount
                || count > 1 + blockSize * header.remaining()) {
            throw malformedDeltas();
        }
        PageBuffer.requireFits(2 * Long.BYTES * count); // The library holds them all too.
        try {
            ByteBufferInputStream stream =
                    ByteBufferInputStream.wrap(ByteBuffer.wrap(input.data, input.position, input.remaining()));
            DeltaBinaryPackingValuesReader reader = new DeltaBinaryPackingValuesReader();
            reader.initFromPage((int) count, stream);
            input.advance(stream.position());
            long[] values = new long[(int) count];
            for (int i = 0; i < values.length; i++) {
                values[i] = reader.readLong();
            }
            return values;
        } catch (IOException | RuntimeException malformed) {
            throw malformedDeltas();
        }
    }

    private static ParquetFault malformedDeltas() {
        return ParquetFault.corrupt("a delta-encoded page is malformed");
    }
}

package dev.mullion.formats.parquet.page;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The unread bytes of a page. The array has {@link PageBuffer#SLACK} more after them. */
public final class PageBytes {
    static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    final byte[] data;
    final int end;
    int position;

    PageBytes(byte[] data, int start, int end) {
        this.data = data;
        this.position = start;
        this.end = end;
    }

    int remaining() {
        return end - position;
    }

    /** Steps over {@code length} bytes, and returns where they start. */
    int advance(long length) {
        if (length < 0 || length > remaining()) {
            throw tooShort();
        }
        int start = position;
        position += (int) length;
        return start;
    }

    /** The next {@code length} bytes, to be read separately. */
    PageBytes split(int length) {
        int start = advance(length);
        return new PageBytes(data, start, position);
    }

    /** The bytes that follow their own four-byte length. */
    PageBytes splitCounted() {
        return split((int) INT.get(data, advance(Integer.BYTES)));
    }

    /** The next {@code length} bytes, for copying numbers in bulk. */
    ByteBuffer view(long length) {
        return ByteBuffer.wrap(data, advance(length), (int) length).order(ByteOrder.LITTLE_ENDIAN);
    }

    int readByte() {
        return data[advance(1)] & 0xFF;
    }

    /** An unsigned number of up to 35 bits, stored seven to a byte. */
    long readVarint() {
        long value = 0;
        for (int shift = 0; shift < 35; shift += 7) {
            int next = readByte();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw ParquetFault.corrupt("a count in a page is too long");
    }

    static ParquetFault tooShort() {
        return ParquetFault.corrupt("a page ends before its values do");
    }
}

package dev.mullion.formats.lines;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is written in terms of arrays. */
abstract class BulkStream extends InputStream {
    @Override
    public abstract int read(byte[] target, int offset, int wanted) throws IOException;

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
    }
}

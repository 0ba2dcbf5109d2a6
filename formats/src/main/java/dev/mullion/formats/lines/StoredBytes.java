package dev.mullion.formats.lines;

import dev.mullion.formats.InputFile;
import java.io.IOException;

/** A file's bytes from some position on, as a stream. */
public final class StoredBytes extends BulkStream {
    private final long length;
    private final InputFile.Reader reader;
    private long position;

    public StoredBytes(InputFile file, long position) throws IOException {
        length = file.length();
        reader = file.openInOrder();
        this.position = position;
    }

    @Override
    public int read(byte[] target, int offset, int wanted) throws IOException {
        if (position >= length) {
            return -1;
        }
        int count = (int) Math.min(wanted, length - position);
        reader.readFully(position, target, offset, count);
        position += count;
        return count;
    }

    /** GZIPInputStream asks this to learn whether another member follows. */
    @Override
    public int available() {
        return Math.clamp(length - position, 0, Integer.MAX_VALUE);
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}

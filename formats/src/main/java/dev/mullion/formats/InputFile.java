package dev.mullion.formats;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.Serializable;

/** A file on some file system. It holds nothing open, so it can travel to wherever it is read. */
public interface InputFile extends Serializable {
    /** What messages call the file. */
    String name();

    long length() throws IOException;

    Reader open() throws IOException;

    /** For a reader that goes through the file from front to back. */
    default Reader openInOrder() throws IOException {
        return open();
    }

    /** Reads at any position, on one thread. */
    interface Reader extends Closeable {
        /**
         * Reads exactly {@code length} bytes.
         *
         * @throws EOFException if the file ends before them
         */
        void readFully(long position, byte[] target, int offset, int length) throws IOException;
    }
}

package dev.mullion.formats;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** A file on some file system. It holds nothing open, so it can travel to wherever it is read. */
public interface InputFile extends Serializable {
    /** What messages call the file. */
    String name();

    long length() throws IOException;

    /** Whether each read is a request that takes long, however little it asks for. */
    default boolean isRemote() {
        return false;
    }

    Reader open() throws IOException;

    /** For a reader that goes through the file from front to back. */
    default Reader openInOrder() throws IOException {
        return open();
    }

    /** The bytes from {@code start} up to {@code end}. */
    record Range(long start, long end) {}

    /** Reads at any position, on one thread. */
    interface Reader extends Closeable {
        /** Learns which ranges will be read next, each from front to back. */
        default void expect(List<Range> ranges) {}

        /**
         * Reads exactly {@code length} bytes.
         *
         * @throws EOFException if the file ends before them
         */
        void readFully(long position, byte[] target, int offset, int length) throws IOException;
    }
}

package dev.mullion.formats.write;

import dev.mullion.columns.vector.Batch;
import java.io.IOException;

/** Turns rows into the bytes of one file, on a stream that its caller owns. */
public interface RowWriter {
    /** Takes at least one row. */
    void write(Batch rows) throws IOException;

    /** About how large the file would be if it ended now, before any gzip. */
    long size();

    /** The bytes that wait in memory and that {@link #flush} would free. */
    default long heldBytes() {
        return 0;
    }

    default void flush() throws IOException {}

    /** Writes the rest of the file. */
    void finish() throws IOException;
}

package dev.mullion.connector.files.write;

import dev.mullion.formats.write.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/** How rows of one schema become a file of some format. */
public interface Encoding extends Serializable {
    /** How the files' names end, such as {@code .csv.gz}. */
    String extension();

    /** Whether a file without rows still tells the names of its columns. */
    boolean holdsSchema();

    RowWriter open(OutputStream out) throws IOException;

    /** The encoding of files that only {@link #join} will read. */
    Encoding forJoining();

    /** Writes one file with the rows of all the parts, and removes each part that it has copied. */
    void join(List<Path> parts, OutputStream out) throws IOException;
}

package dev.mullion.connector.files.commit;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** A new file. It is a stream and not a channel, which the interrupt that cancels a job would close. */
public final class OutputFile implements Closeable {
    private static final int BUFFER_SIZE = 1 << 16;

    private final FileOutputStream file;
    private final OutputStream buffered;

    public OutputFile(Path path) throws IOException {
        file = new FileOutputStream(path.toFile());
        buffered = new BufferedOutputStream(file, BUFFER_SIZE);
    }

    public OutputStream stream() {
        return buffered;
    }

    /** Puts the file on the disk and closes it, so that a crash cannot leave a visible name on missing bytes. */
    public void persist() throws IOException {
        sync();
        file.close();
    }

    /** Puts what was written so far on the disk. */
    public void sync() throws IOException {
        buffered.flush();
        file.getFD().sync();
    }

    /** Closes the file, and drops what was not flushed. */
    @Override
    public void close() throws IOException {
        file.close();
    }
}

package dev.mullion.connector.files.commit;

import dev.mullion.connector.files.location.RemotePath;
import dev.mullion.connector.files.location.RemoteStore;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** A new file. It is a stream and not a channel, which the interrupt that cancels a job would close. */
public final class OutputFile implements Closeable {
    private static final int BUFFER_SIZE = 1 << 16;

    private final OutputStream buffered;
    private final Disk.Action sync;
    private final Disk.Action abort;

    public OutputFile(Path path) throws IOException {
        if (path instanceof RemotePath remote) {
            RemoteStore.Upload upload = remote.create();
            buffered = new BufferedOutputStream(upload.stream(), BUFFER_SIZE);
            sync = () -> {};
            abort = upload::abort;
        } else {
            FileOutputStream file = new FileOutputStream(path.toFile());
            buffered = new BufferedOutputStream(file, BUFFER_SIZE);
            sync = () -> file.getFD().sync();
            abort = file::close;
        }
    }

    /** Makes a whole file, and puts it on the disk. */
    public static void writeText(Path file, String text) throws IOException {
        try (OutputFile out = new OutputFile(file)) {
            out.stream().write(text.getBytes(StandardCharsets.UTF_8));
            out.persist();
        }
    }

    public OutputStream stream() {
        return buffered;
    }

    /** Puts the file on the disk and closes it, so that a crash cannot leave a visible name on missing bytes. */
    public void persist() throws IOException {
        sync();
        buffered.close();
    }

    /** Puts what was written so far on the disk, if the file is local. */
    public void sync() throws IOException {
        buffered.flush();
        sync.run();
    }

    /** Closes the file, and drops what was not flushed. */
    @Override
    public void close() throws IOException {
        abort.run();
    }
}

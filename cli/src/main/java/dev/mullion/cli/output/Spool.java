package dev.mullion.cli.output;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.mullion.columns.error.Condition;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Holds bytes back until they are known to be wanted: a few in memory, and the rest in a temporary file. */
final class Spool extends OutputStream {
    private static final int MEMORY_BYTES = 4 << 20;

    private final ByteArrayOutputStream latest = new ByteArrayOutputStream();
    private @Nullable SeekableByteChannel earlier;

    @Override
    public void write(int next) {
        write(new byte[] {(byte) next}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        latest.write(bytes, offset, length);
        if (latest.size() > MEMORY_BYTES) {
            moveToFile();
        }
    }

    /** A failure here is the statement's. An {@link IOException} would pass for one of the output, and end the conversation. */
    private void moveToFile() {
        try {
            if (earlier == null) {
                earlier = Files.newByteChannel(Files.createTempFile("mullion-", ".json"), READ, WRITE, DELETE_ON_CLOSE);
            }
            latest.writeTo(Channels.newOutputStream(earlier));
            latest.reset();
        } catch (ClosedByInterruptException stopped) {
            throw new CancellationException();
        } catch (IOException e) {
            throw Condition.SPILL_FAILED
                    .error(
                            "The result waits in a file in %s, which could not be written: %s",
                            System.getProperty("java.io.tmpdir"), e.getMessage())
                    .hint("Make room there, or name another folder with -Djava.io.tmpdir in JAVA_OPTS.")
                    .causedBy(e);
        }
    }

    void copyTo(OutputStream out) throws IOException {
        if (earlier != null) {
            Channels.newInputStream(earlier.position(0)).transferTo(out);
        }
        latest.writeTo(out);
    }

    @Override
    public void close() throws IOException {
        if (earlier != null) {
            earlier.close();
        }
    }
}

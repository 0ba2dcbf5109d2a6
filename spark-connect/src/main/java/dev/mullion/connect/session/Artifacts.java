package dev.mullion.connect.session;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.math.LongMath;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Notices;
import dev.mullion.columns.setting.Jars;
import dev.mullion.connect.value.Refusals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The files that a client has uploaded: rows of {@code createDataFrame}, Python modules and others. They end with its session. */
public final class Artifacts implements AutoCloseable {
    private static final Condition INVALID_PATH = new Condition("INVALID_ARTIFACT_PATH", "42K03");

    private final long mostBytes;
    private final AtomicLong bytes = new AtomicLong();
    private @Nullable Path folder;
    private boolean isClosed;

    Artifacts(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    /** The folder, which only its owner can open. It has one for each kind, such as {@code pyfiles}. */
    public synchronized Path folder() {
        if (isClosed) {
            throw new CancellationException();
        }
        try {
            folder = folder == null ? Files.createTempDirectory("mullion-artifacts-") : folder;
            return folder;
        } catch (IOException e) {
            throw failed(e);
        }
    }

    /** Where the artifact of that name lies, once it is complete. */
    public Path path(String name) {
        List<String> parts = List.of(name.split("/", -1));
        if (parts.stream().anyMatch(part -> part.matches("(?s)\\.{0,2}|.*[\\x00\\\\].*"))) {
            throw INVALID_PATH.error("'%s' is not the relative path of a file in the session's folder.", name);
        }
        if (parts.getFirst().equals("forward_to_fs")) {
            throw Refusals.unsupported("copyFromLocalToFs");
        }
        return folder().resolve(name);
    }

    /** A file that is on its way. Closing it before it is complete removes it, and gives its bytes back. */
    public final class Partial implements AutoCloseable {
        private final Path target;
        private final Path file = folder().resolve(UUID.randomUUID() + ".part");
        private long counted;

        private Partial(String name) {
            target = path(name);
        }

        public void append(byte[] piece) {
            counted += piece.length;
            checkRoom(bytes.addAndGet(piece.length));
            try {
                Files.write(file, piece, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            } catch (IOException e) {
                throw failed(e);
            }
        }

        /** Gives it its name, in the place of any file that had it. */
        public void complete() {
            synchronized (Artifacts.this) {
                try {
                    Files.createDirectories(folder().resolve(target).getParent());
                    long replaced = target.toFile().length();
                    Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
                    counted = replaced;
                } catch (IOException e) {
                    throw failed(e);
                }
            }
        }

        @Override
        public void close() {
            bytes.addAndGet(-counted);
            counted = 0;
            try {
                Files.deleteIfExists(file);
            } catch (IOException e) {
                throw failed(e);
            }
        }
    }

    /** Refuses at once a file whose announced size is too large. */
    public Partial begin(String name, long size) {
        checkRoom(LongMath.saturatedAdd(bytes.get(), size));
        return new Partial(name);
    }

    private void checkRoom(long total) {
        if (total > mostBytes) {
            throw Condition.LIMIT_EXCEEDED
                    .error("A session's uploads can take at most %d GB.", mostBytes >> 30)
                    .hint("Read large data from files.");
        }
    }

    /** The uploaded rows or schema with that hash. */
    public byte[] cached(String hash) {
        try {
            return Files.readAllBytes(path("cache/" + hash));
        } catch (IOException e) {
            throw Refusals.INVALID_PLAN.error("The rows %s were not uploaded to this session.", hash);
        }
    }

    private synchronized MullionException failed(IOException cause) {
        return new Condition("ARTIFACT_NOT_STORED", "58030")
                .error(
                        "An upload cannot be stored in %s: %s.",
                        folder == null ? System.getProperty("java.io.tmpdir") : folder, cause.getMessage())
                .hint("Make room there, or start the server with another -Djava.io.tmpdir in JAVA_OPTS.")
                .causedBy(cause);
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        try {
            if (folder != null) {
                Jars.forget(folder);
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException e) {
            Notices.tell("The uploads in %s could not be deleted: %s", folder, e);
        }
    }
}

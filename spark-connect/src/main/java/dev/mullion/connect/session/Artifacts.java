package dev.mullion.connect.session;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Notices;
import dev.mullion.connect.value.Refusals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The files that a client has uploaded: rows of {@code createDataFrame}, Python modules and others. They end with its session. */
public final class Artifacts implements AutoCloseable {
    private static final long MOST_BYTES = 16L << 30;
    private static final Condition INVALID_PATH = new Condition("INVALID_ARTIFACT_PATH", "42K03");
    private static final Set<String> KINDS = Set.of("cache", "pyfiles", "files", "archives", "jars");

    private final AtomicLong bytes = new AtomicLong();
    private @Nullable Path folder;
    private boolean isClosed;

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
        if (parts.size() < 2
                || !KINDS.contains(parts.getFirst())
                || name.contains("\0")
                || parts.stream().anyMatch(part -> part.isEmpty() || part.equals(".") || part.equals(".."))) {
            throw INVALID_PATH.error("'%s' is not a file in one of the folders %s.", name, new TreeSet<>(KINDS));
        }
        return folder().resolve(name);
    }

    /** Adds a piece to a file that is on its way. */
    public void append(Path partial, byte[] piece) {
        if (bytes.addAndGet(piece.length) > MOST_BYTES) {
            throw Condition.LIMIT_EXCEEDED
                    .error("A session can upload at most %d GB.", MOST_BYTES >> 30)
                    .hint("Read large data from files.");
        }
        try {
            Files.write(partial, piece, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    public Path newPartial() {
        return folder().resolve(UUID.randomUUID() + ".part");
    }

    /** Gives a complete file its name. */
    public void complete(Path partial, String name) {
        Path target = path(name);
        try {
            Files.createDirectories(target.getParent());
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw failed(e);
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

    private static MullionException failed(IOException cause) {
        return new Condition("ARTIFACT_NOT_STORED", "58030")
                .error("An upload cannot be stored: %s", cause)
                .causedBy(cause);
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        try {
            if (folder != null) {
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException e) {
            Notices.tell("The uploads in %s could not be deleted: %s", folder, e);
        }
    }
}

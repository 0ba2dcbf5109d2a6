package dev.mullion.connector.files.commit;

import dev.mullion.connector.files.location.RemotePath;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a commit apart from other commits and from listings, in this process and in others. Whoever gets the lock first
 * completes the {@link Journal} of a writer that died.
 */
@SuppressWarnings("try") // A channel is opened only for the lock that closing it frees.
public final class TableLock {
    public static final String FILE = ".mullion.lock";

    private static final long RETRY_MILLIS = 2;

    private TableLock() {}

    /** Lists a folder as it is between two commits. The listing may be run twice. */
    public static <T> T reading(Path folder, Supplier<T> listing) throws IOException {
        if (folder instanceof RemotePath remote) {
            return new RemoteLock(remote).reading(listing);
        }
        if (!Files.exists(folder.resolve(FILE))) {
            T listed = listing.get();
            if (!Files.exists(folder.resolve(FILE))) {
                return listed;
            }
        }
        Object monitor = monitor(folder);
        if (Thread.holdsLock(monitor)) {
            return listing.get();
        }
        synchronized (monitor) {
            try (FileChannel unused = acquire(folder, true)) {
                if (!Journal.isPending(folder)) {
                    return listing.get();
                }
            }
            try (FileChannel unused = acquire(folder, false)) {
                Journal.complete(folder);
                return listing.get();
            } catch (AccessDeniedException denied) {
                throw new IOException(
                        "a write was cut short, and completing it takes permission to write there", denied);
            }
        }
    }

    /** Changes a folder, which is made if it is not there. */
    public static void writing(Path folder, Disk.Action change) throws IOException {
        if (folder instanceof RemotePath remote) {
            new RemoteLock(remote).writing(change);
            return;
        }
        Disk.makeFolder(folder);
        synchronized (monitor(folder)) {
            try (FileChannel unused = acquire(folder, false)) {
                Journal.complete(folder);
                change.run();
            }
        }
    }

    /** Removes a folder that holds nothing but its lock, as after a first write that failed. */
    public static void removeIfBare(Path folder) throws IOException {
        if (!RemotePath.isRemote(folder) && !Files.exists(folder.resolve(FILE))) {
            Disk.removeUnlessFilled(folder); // The disk may have no room for the lock.
            return;
        }
        Set<Path> own = Set.of(folder.resolve(FILE), folder.resolve(RemoteLock.LEASES));
        writing(folder, () -> {
            if (own.containsAll(Disk.children(folder))) {
                Files.delete(folder.resolve(FILE));
                Disk.removeUnlessFilled(folder);
            }
        });
        if (RemotePath.isRemote(folder) && !Files.exists(folder.resolve(FILE))) {
            Disk.removeAll(folder, List.of(folder.resolve(RemoteLock.LEASES), folder), () -> {});
        }
    }

    /** For the holder: what fails once the lock is lost. Only a lease can be. */
    static Disk.Action check(Path folder) {
        return folder instanceof RemotePath remote ? new RemoteLock(remote).check() : () -> {};
    }

    /** A file lock belongs to the whole process, so threads take turns on a string that all class loaders share. */
    private static Object monitor(Path folder) throws IOException {
        return (FILE + folder.toRealPath()).intern();
    }

    /**
     * Polls, because the system's blocking lock sees deadlocks between threads that have none. The first write to a folder
     * removes it again if it fails, so the locked file must still be the one of that name.
     */
    private static @Nullable FileChannel acquire(Path folder, boolean shared) throws IOException {
        Path file = folder.resolve(FILE);
        while (true) {
            Object identity = identity(file);
            if (identity == null && shared) {
                return null;
            }
            if (identity == null) {
                Disk.makeFolder(folder);
            }
            FileChannel channel = shared
                    ? FileChannel.open(file)
                    : FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            boolean isHeld = false;
            try {
                while (channel.tryLock(0, Long.MAX_VALUE, shared) == null) {
                    Thread.sleep(RETRY_MILLIS);
                }
                isHeld = identity != null && identity.equals(identity(file));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException("interrupted while waiting for " + file);
            } finally {
                if (!isHeld) {
                    channel.close();
                }
            }
            if (isHeld) {
                return channel;
            }
        }
    }

    private static @Nullable Object identity(Path file) throws IOException {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return Objects.requireNonNullElse(attributes.fileKey(), attributes.creationTime());
        } catch (NoSuchFileException absent) {
            return null;
        }
    }
}

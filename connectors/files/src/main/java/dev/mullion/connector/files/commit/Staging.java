package dev.mullion.connector.files.commit;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.MullionException;
import dev.mullion.connector.files.location.Found;
import dev.mullion.connector.files.location.RemotePath;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The hidden folder where one write keeps its files until they are committed. Its process holds a lock on a file in there,
 * which the system frees when the process dies, so that a later write can tell leftovers from work in progress.
 * In a remote store it keeps renewing that file instead.
 */
public final class Staging implements Closeable {
    /** Starts the name of a write's folder inside its table's. */
    public static final String WRITE_PREFIX = ".mullion-write-";

    private static final String LEASE = "lease";

    /** A folder has no lease for a moment after it is made, or while a cluster has yet to start its committer. */
    private static final long GRACE_MILLIS = 3_600_000;

    /** Closing any channel of a file frees all this process's locks on it, so its own leases are never probed. */
    private static final Set<String> OWN = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final Closeable lease;

    private Staging(Path folder, Closeable lease) {
        this.folder = folder;
        this.lease = lease;
    }

    public static Staging open(Path folder) throws IOException {
        if (folder.resolve(LEASE) instanceof RemotePath file) {
            return new Staging(folder, Lease.take(file)::stop);
        }
        Path unlocked = Files.createDirectories(folder).resolve(LEASE + ".new");
        FileChannel lease;
        try {
            lease = FileChannel.open(unlocked, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (IOException e) {
            Disk.removeUnlessFilled(folder);
            throw e;
        }
        OWN.add(name(folder));
        Staging staging = new Staging(folder, lease);
        try {
            requireNonNull(lease.tryLock(), "no other process knows this file");
            Files.move(unlocked, folder.resolve(LEASE), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            staging.close();
            throw e;
        }
        return staging;
    }

    /** Removes the folders of dead writers, among those whose names have the prefix. */
    public static synchronized void sweep(Path parent, String prefix) throws IOException {
        for (Path other : Disk.children(parent)) {
            try {
                if (name(other).startsWith(prefix) && !OWN.contains(name(other)) && isAbandoned(other)) {
                    remove(other);
                }
            } catch (IOException | UncheckedIOException | OverlappingFileLockException | MullionException notOurs) {
                // It has just been removed, or is another user's. Neither stands in this write's way.
            }
        }
    }

    /** Removes the folder with all that is still in it. */
    public void discard() throws IOException {
        if (RemotePath.isRemote(folder)) {
            lease.close();
        }
        remove(folder);
    }

    /** Gives up the lease, after which the next write removes the folder. */
    @Override
    public void close() throws IOException {
        lease.close();
        OWN.remove(name(folder));
    }

    private static boolean isAbandoned(Path folder) throws IOException {
        if (RemotePath.isRemote(folder)) {
            Instant longAgo = Instant.now().minusMillis(GRACE_MILLIS);
            return Found.in(folder, any -> true).stream()
                    .allMatch(file -> file.modified().isBefore(longAgo));
        }
        if (!Files.exists(folder.resolve(LEASE))) {
            return Files.getLastModifiedTime(folder).toMillis() < System.currentTimeMillis() - GRACE_MILLIS;
        }
        try (FileChannel lease = FileChannel.open(folder.resolve(LEASE), StandardOpenOption.WRITE)) {
            return lease.tryLock() != null;
        }
    }

    /** The lease goes last, so that a removal which is cut short is taken up by the next write. */
    private static void remove(Path folder) throws IOException {
        List<Path> last = List.of(folder.resolve(LEASE), folder);
        Disk.removeAll(
                folder,
                Disk.tree(folder).stream().filter(path -> !last.contains(path)).toList(),
                () -> {});
        Disk.removeAll(folder, last, () -> {});
    }

    private static String name(Path folder) {
        return String.valueOf(folder.getFileName());
    }
}

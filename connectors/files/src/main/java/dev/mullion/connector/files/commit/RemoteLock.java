package dev.mullion.connector.files.commit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.MullionException;
import dev.mullion.connector.files.location.Found;
import dev.mullion.connector.files.location.RemotePath;
import dev.mullion.connector.files.location.RemoteStore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/**
 * The {@link TableLock} of a store without locks. It needs only that a listing shows every file which was stored before.
 *
 * <p>A writer stores a {@link Lease} and then lists the others. Of two that do so, at least one sees the other and steps
 * back. A reader stores nothing: each commit rewrites the lock file before its first step, so a listing is whole if no
 * journal was there at its start and that file is the same at its end.
 */
final class RemoteLock {
    static final String LEASES = ".mullion.leases";

    private static final int LOOKS_BEFORE_LOCKING = 5;
    private static final long LONGEST_PAUSE_MILLIS = 1000;

    /** S3 gives times in whole seconds. */
    private static final long CLOCK_STEP_MILLIS = 1000;

    /** The folders that this thread reads, or writes under a lease. */
    private static final ThreadLocal<Map<Path, Optional<Lease>>> ENTERED = ThreadLocal.withInitial(HashMap::new);

    private final RemotePath folder;
    private final RemotePath file;
    private long pauseMillis = 20;

    RemoteLock(RemotePath folder) {
        this.folder = folder;
        file = (RemotePath) folder.resolve(TableLock.FILE);
    }

    <T> T reading(Supplier<T> listing) throws IOException {
        if (ENTERED.get().containsKey(folder)) {
            return listing.get();
        }
        for (int looks = 0; looks < LOOKS_BEFORE_LOCKING; looks++) {
            Optional<String> version = version();
            while (version.isPresent() && Journal.isPending(folder)) {
                awaitCommit();
                version = version();
            }
            ENTERED.get().put(folder, Optional.empty());
            try {
                T listed = listing.get();
                if (version.equals(version())) {
                    return listed;
                }
            } catch (MullionException failure) {
                if (failure.condition().name().startsWith(RemoteStore.FAILED.name()) || version.equals(version())) {
                    throw failure;
                }
            } finally {
                ENTERED.get().remove(folder);
            }
        }
        List<T> listed = new ArrayList<>();
        writingForReader("Writes keep changing it, and holding them back", () -> listed.add(listing.get()));
        return listed.getFirst();
    }

    void writing(Disk.Action change) throws IOException {
        Map<Path, Optional<Lease>> before = new HashMap<>(ENTERED.get());
        try (Lease lease = acquire()) {
            ENTERED.get().put(folder, Optional.of(lease));
            if (file.find().isEmpty()) {
                newVersion();
            }
            Journal.complete(folder);
            change.run();
        } finally {
            ENTERED.set(before);
        }
    }

    /** What fails, on any thread, once this thread's lease has lapsed. */
    Disk.Action check() {
        Lease lease = requireNonNull(ENTERED.get().get(folder)).orElseThrow();
        return () -> {
            if (!lease.isHeld()) {
                throw new IOException("its lease ran out, because this process or the store stood still for too long");
            }
        };
    }

    void newVersion() throws IOException {
        try (OutputStream out = file.create().stream()) {
            out.write(Ids.next().getBytes(UTF_8));
        }
    }

    /** Keys that may read only one table are refused in the folder above it. */
    private Optional<String> version() throws IOException {
        try {
            return file.find().map(RemoteStore.Entry::version);
        } catch (MullionException failure) {
            if (failure.condition().equals(RemoteStore.DENIED)) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    /** This machine's clock only chooses the way to wait. The store's decides whether a writer is dead. */
    private void awaitCommit() throws IOException {
        if (leases().stream().anyMatch(lease -> isAlive(lease, Instant.now()))) {
            pause();
        } else {
            writingForReader("A write was cut short, and completing it", () -> {});
        }
    }

    private void writingForReader(String purpose, Disk.Action work) throws IOException {
        try {
            writing(work);
        } catch (MullionException failure) {
            throw failure.condition().equals(RemoteStore.DENIED)
                    ? failure.hint(purpose + " takes permission to write there.")
                    : failure;
        }
    }

    private Lease acquire() throws IOException {
        while (true) {
            Path own = folder.resolve(LEASES)
                    .resolve(Ids.next() + "." + folder.getFileSystem().leaseMillis());
            Lease lease = Lease.take((RemotePath) own);
            boolean isAlone = false;
            try {
                isAlone = isAlone(own);
            } finally {
                if (!isAlone) {
                    lease.close();
                }
            }
            if (isAlone) {
                return lease;
            }
            pause();
        }
    }

    /** Removes the leases of the dead. The time of the new lease stands for the store's clock. */
    private boolean isAlone(Path own) throws IOException {
        List<Found> leases = leases();
        Instant now = leases.stream()
                .filter(lease -> lease.path().equals(own))
                .findAny()
                .orElseThrow(() -> new IOException("the store does not list a file that it has just taken"))
                .modified();
        boolean isAlone = true;
        for (Found lease : leases) {
            if (!isAlive(lease, now)) {
                Files.deleteIfExists(lease.path());
            } else if (!lease.path().equals(own)) {
                isAlone = false;
            }
        }
        return isAlone;
    }

    private List<Found> leases() throws IOException {
        return Found.in(folder.resolve(LEASES), path -> path.toString().matches("(?s).*\\.\\d{1,9}"));
    }

    /** A lease's name ends in its term, so processes need not agree on the setting. */
    private static boolean isAlive(Found lease, Instant now) {
        long term = Long.parseLong(lease.name().substring(lease.name().lastIndexOf('.') + 1));
        return lease.modified().plusMillis(term + CLOCK_STEP_MILLIS).isAfter(now);
    }

    /** Its length is random, so that two writers who both stepped back do not meet again. */
    private void pause() {
        pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
        try {
            Thread.sleep(ThreadLocalRandom.current().nextLong(pauseMillis));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted while waiting for a commit to " + folder);
        }
    }
}

package dev.mullion.connector.files.warehouse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.connector.files.commit.Disk;
import dev.mullion.connector.files.commit.Ids;
import dev.mullion.connector.files.commit.OutputFile;
import dev.mullion.connector.files.commit.Staging;
import dev.mullion.connector.files.commit.TableLock;
import dev.mullion.engine.checkpoint.Folders;
import dev.mullion.formats.LocalFile;
import dev.mullion.formats.ReadErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.function.Function;

/** Reads and changes a warehouse's entries under its lock, once their version is known to be this one. */
final class Metadata {
    private static final String FORMAT = "mullion-warehouse ";
    private static final int VERSION = 1;
    private static final Condition UNREADABLE = new Condition("INVALID_WAREHOUSE", "58030");
    private static final String STAGING_PREFIX = ".mullion-change-";

    interface Reading<T> {
        T run() throws IOException;
    }

    interface Editing {
        void run(Change change) throws IOException;
    }

    interface StagedWork {
        void run(Path folder) throws IOException;
    }

    private final Places places;

    Metadata(Places places) {
        this.places = places;
    }

    /** Sees the warehouse as it is between two changes. It creates nothing, and may run the work twice. */
    <T> T read(Reading<T> work) {
        try {
            while (true) {
                Optional<T> result = TableLock.reading(places.root(), () -> readUnlessPending(work));
                if (result.isPresent()) {
                    return result.get();
                }
                TableLock.writing(places.root(), () -> Change.recover(places));
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** As {@link #read}, for work that must run once. That takes the lock's file, which a copy of a warehouse may lack. */
    <T> T readOnce(Reading<T> work) {
        if (!Files.exists(places.root().resolve(TableLock.FILE)) && Files.isWritable(places.root())) {
            Disk.attempt(places.root(), () -> TableLock.writing(places.root(), () -> {}));
        }
        return read(work);
    }

    void change(Editing edit) {
        Disk.attempt(
                places.root(),
                () -> TableLock.writing(places.root(), () -> {
                    boolean isNew = !checkVersion();
                    Change.recover(places);
                    if (isNew) {
                        Path draft = Files.createDirectories(places.metadata()).resolve("version.new");
                        OutputFile.writeText(draft, FORMAT + VERSION + "\n");
                        Files.move(draft, versionFile(), StandardCopyOption.ATOMIC_MOVE);
                        Folders.sync(places.root());
                    }
                    try (Change change = new Change(places)) {
                        edit.run(change);
                        change.commit();
                    }
                }));
    }

    /** Lends a hidden folder inside {@code parent}, for a table that is coming or going. */
    void staged(Path parent, StagedWork work) {
        Disk.attempt(parent, () -> {
            Disk.makeFolder(parent);
            TableLock.writing(places.root(), () -> {
                checkVersion();
                Change.recover(places);
                Staging.sweep(parent, STAGING_PREFIX);
            });
            Path folder = parent.resolve(STAGING_PREFIX + Ids.next());
            try (Staging staging = Staging.open(folder)) {
                try {
                    work.run(folder);
                } finally {
                    // Reading first completes a journal that needs the staged files. If it cannot, they stay.
                    read(() -> folder);
                    staging.discard();
                }
            }
        });
    }

    /** What an entry says, if it is there. The caller holds the lock. */
    <T> Optional<T> entry(Path file, Function<Entry, T> meaning) throws IOException {
        try {
            return Entry.read(file).map(meaning);
        } catch (IllegalArgumentException | MullionException e) {
            throw UNREADABLE.error("%s is damaged: %s.", file, e.getMessage()).causedBy(e);
        }
    }

    private <T> Optional<T> readUnlessPending(Reading<T> work) {
        try {
            checkVersion();
            return Change.isPending(places) ? Optional.empty() : Optional.of(work.run());
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Returns whether anything has been stored. */
    @CanIgnoreReturnValue
    private boolean checkVersion() throws IOException {
        if (!Files.exists(versionFile())) {
            return false;
        }
        String found = Folders.shortText(versionFile()).strip();
        if (!found.equals(FORMAT + VERSION)) {
            throw found.matches(FORMAT + "\\d+")
                    ? UNREADABLE
                            .error(
                                    "The warehouse %s has format version %s, and this Mullion knows only version %d.",
                                    places.root(), found.substring(FORMAT.length()), VERSION)
                            .hint("Use a newer Mullion.")
                    : UNREADABLE.error("%s is damaged.", versionFile());
        }
        return true;
    }

    private Path versionFile() {
        return places.metadata().resolve("version");
    }

    private MullionException unreadable(IOException e) {
        return ReadErrors.of(LocalFile.of(places.metadata()), e);
    }
}

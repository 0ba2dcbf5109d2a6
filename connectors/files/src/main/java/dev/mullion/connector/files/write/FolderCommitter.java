package dev.mullion.connector.files.write;

import static java.util.Objects.requireNonNull;

import dev.mullion.connector.files.commit.Disk;
import dev.mullion.connector.files.commit.Journal;
import dev.mullion.connector.files.commit.Staging;
import dev.mullion.connector.files.commit.TableLock;
import dev.mullion.engine.sink.StagedWrite;
import dev.mullion.planner.catalog.SaveMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides what a write changes in its folder, and commits that through a {@link Journal}. */
final class FolderCommitter implements StagedWrite.Committer {
    /** Ends the name of the file that only keeps a table's columns, and goes when the table gets rows. */
    private static final String EMPTY = "-empty";

    private static final Pattern EMPTY_FILE = Pattern.compile("part-00000-[-0-9a-f]{36}" + EMPTY + "\\..*");

    private final FolderWrite write;
    private final boolean isNew;
    private final boolean ownsAllFiles;
    private @Nullable Staging staging;

    private FolderCommitter(FolderWrite write, boolean ownsAllFiles) {
        this.write = write;
        this.ownsAllFiles = ownsAllFiles;
        isNew = !Files.exists(write.folder());
    }

    /** @param ownsAllFiles whether every file in the folder is the table's, which a partitioned stored table's need not be */
    static FolderCommitter open(FolderWrite write, boolean ownsAllFiles) {
        FolderCommitter committer = new FolderCommitter(write, ownsAllFiles);
        try {
            committer.locked(() -> {
                Staging.sweep(write.folder(), Staging.WRITE_PREFIX);
                committer.staging = Staging.open(write.staging());
            });
        } catch (RuntimeException failure) {
            try {
                committer.removeIfStillNew();
            } catch (IOException | RuntimeException also) {
                failure.addSuppressed(also);
            }
            throw failure;
        }
        return committer;
    }

    @Override
    public void commit(List<String> receipts) {
        locked(() -> {
            Path folder = write.folder().toRealPath();
            if (write.once() != null && LastWrites.holds(folder, write.once())) {
                return;
            }
            SaveMode mode = write.replacing().mode();
            // Another process may have made the table since this write was planned.
            if (mode == SaveMode.APPEND || mode == SaveMode.OVERWRITE || !Targets.holdsTable(folder)) {
                commit(folder, receipts.stream().map(Receipt::parse).toList());
            } else if (mode == SaveMode.ERROR_IF_EXISTS) {
                throw Targets.exists(folder);
            }
        });
    }

    /** The lock first completes a journal that needs the staged files. If it cannot, they stay. */
    @Override
    public void close() {
        Disk.attempt(write.folder(), () -> {
            try (Staging ended = requireNonNull(staging)) {
                TableLock.writing(write.folder(), ended::discard);
                removeIfStillNew();
            }
        });
    }

    private void removeIfStillNew() throws IOException {
        if (isNew
                && Files.isDirectory(write.folder())
                && !Files.exists(write.folder().resolve(Journal.SUCCESS))) {
            TableLock.removeIfBare(write.folder());
        }
    }

    private void commit(Path folder, List<Receipt> receipts) throws IOException {
        Path staged = folder.resolve(write.staging().getFileName());
        Map<Path, Path> added = new LinkedHashMap<>();
        receipts.forEach(receipt -> added.put(staged.resolve(receipt.staged()), folder.resolve(receipt.target())));
        Set<Path> removed = new LinkedHashSet<>(Disk.trees(replaced(folder, added)));
        Optional<Path> kept = Targets.firstFile(folder, path -> !removed.contains(path) && !isEmptyFile(path));
        if (kept.isPresent() && ownsAllFiles) {
            Targets.requireSameLayout(folder, kept.get(), write.partitioning().names(), write.encoding());
        }
        Disk.children(folder).stream().filter(FolderCommitter::isEmptyFile).forEach(removed::add);
        if (kept.isEmpty() && added.isEmpty() && write.ofEmpty() != null) {
            OpenFile.create(staged.resolve(EMPTY), write.ofEmpty()).persist();
            added.put(
                    staged.resolve(EMPTY),
                    folder.resolve(
                            "part-00000-" + write.id() + EMPTY + write.ofEmpty().extension()));
        }
        if (write.once() != null) {
            added.put(LastWrites.stage(staged, write.once()), LastWrites.file(folder, write.once()));
        }
        new Journal(folder, List.copyOf(removed), added).commit(staged);
    }

    /** What the write removes, with all below it. */
    private List<Path> replaced(Path folder, Map<Path, Path> added) throws IOException {
        FolderWrite.Replacing replacing = write.replacing();
        if (replacing.mode() != SaveMode.OVERWRITE) {
            return List.of();
        }
        if (!replacing.dynamic() && replacing.under().isEmpty()) {
            return Disk.contents(folder);
        }
        List<Path> named = replacing.dynamic()
                ? added.values().stream()
                        .map(file -> requireNonNull(file.getParent()))
                        .distinct()
                        .toList()
                : List.of(folder.resolve(replacing.under()));
        return ownsAllFiles ? new PartitionFolders(folder, write.partitioning()).withOtherSpellings(named) : named;
    }

    private static boolean isEmptyFile(Path path) {
        return EMPTY_FILE.matcher(String.valueOf(path.getFileName())).matches();
    }

    private void locked(Disk.Action change) {
        Disk.attempt(write.folder(), () -> TableLock.writing(write.folder(), change));
    }
}

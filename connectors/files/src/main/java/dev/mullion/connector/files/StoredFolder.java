package dev.mullion.connector.files;

import dev.mullion.connector.files.commit.Disk;
import dev.mullion.connector.files.commit.Journal;
import dev.mullion.connector.files.commit.OutputFile;
import dev.mullion.connector.files.commit.Staging;
import dev.mullion.connector.files.commit.TableLock;
import dev.mullion.connector.files.write.Ids;
import dev.mullion.connector.files.write.PartitionNames;
import dev.mullion.connector.files.write.Targets;
import dev.mullion.formats.LocalFile;
import dev.mullion.formats.ReadErrors;
import dev.mullion.planner.catalog.Partition;
import dev.mullion.planner.catalog.TableFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The folder of a stored table. Its changes are committed as writes are. */
public record StoredFolder(Path path, List<String> partitionColumns) implements TableFiles.Folder {
    /** The absolute path that a location stands for. */
    public static Path pathOf(String location) {
        return Listing.pathOf(location).toAbsolutePath().normalize();
    }

    /** The files of these partitions, each as if it lay in the folders that its values name. */
    static List<DataFile> filesOf(List<Partition> partitions, List<String> columns) {
        List<DataFile> files = new ArrayList<>();
        for (Partition partition : partitions) {
            List<String> folders = columns.isEmpty()
                    ? List.of()
                    : List.of(
                            PartitionNames.folders(columns, partition.values()).split("/"));
            for (DataFile file : Listing.orNone(partition.location())) {
                files.add(new DataFile(file.path(), file.size(), columns.isEmpty() ? file.folders() : folders));
            }
        }
        return files;
    }

    @Override
    public <T> T reading(Supplier<T> work) {
        try {
            return TableLock.reading(path, work);
        } catch (IOException e) {
            throw ReadErrors.of(LocalFile.of(path), e);
        }
    }

    @Override
    public List<Partition> partitions() {
        return reading(() -> {
            List<Path> folders = List.of(path);
            for (String column : partitionColumns) {
                folders = folders.stream()
                        .flatMap(folder -> foldersOf(column, folder).stream())
                        .toList();
            }
            return folders.stream()
                    .map(folder -> PartitionNames.partitionAt(path, folder))
                    .toList();
        });
    }

    @Override
    public Partition partition(List<@Nullable String> values) {
        return new Partition(
                values,
                path.resolve(PartitionNames.folders(partitionColumns, values)).toString());
    }

    @Override
    public String nameOf(Partition partition) {
        String folders = PartitionNames.folders(partitionColumns, partition.values());
        return folders.substring(0, folders.length() - 1);
    }

    @Override
    public boolean hasFiles() {
        return !Listing.orNone(path.toString()).isEmpty();
    }

    @Override
    public void makeFolders(List<Partition> partitions) {
        Disk.attempt(
                path,
                () -> TableLock.writing(path, () -> {
                    for (Partition partition : partitions) {
                        Disk.makeFolder(pathOf(partition.location()));
                    }
                }));
    }

    @Override
    public void move(Partition from, Partition to) {
        staged(staging -> TableLock.writing(path, () -> {
            Path target = real(to);
            if (Disk.tree(target).size() > 1) {
                throw new FileAlreadyExistsException(target.toString());
            }
            Disk.makeFolder(real(from));
            new Journal(path.toRealPath(), List.of(), Map.of(real(from), target)).commit(staging);
        }));
    }

    @Override
    public void remove(List<Partition> partitions, boolean keepsFolders) {
        staged(staging -> TableLock.writing(path, () -> {
            List<Path> removed = new ArrayList<>();
            for (Partition partition : partitions) {
                removed.addAll(contentsOf(partition));
                if (!keepsFolders) {
                    removed.add(real(partition));
                }
            }
            new Journal(path.toRealPath(), removed, Map.of()).commit(staging);
        }));
    }

    @Override
    public void load(List<Path> files, Partition partition, boolean overwrite, Consumer<Runnable> guard) {
        Path location = pathOf(partition.location());
        if (!location.startsWith(path)) {
            new StoredFolder(location, List.of()).load(files, partition, overwrite, guard);
            return;
        }
        staged(staging -> {
            Map<Path, Path> added = new LinkedHashMap<>();
            String id = Ids.next();
            for (Path file : files) {
                Path copy = staging.resolve(String.valueOf(added.size()));
                try (OutputFile out = new OutputFile(copy)) {
                    Files.copy(file, out.stream());
                    out.persist();
                }
                String name =
                        String.format(Locale.ROOT, "part-00000-%s-c%05d-%s", id, added.size(), file.getFileName());
                added.put(copy, real(partition).resolve(name));
            }
            guard.accept(() -> Disk.attempt(
                    path,
                    () -> TableLock.writing(
                            path,
                            () -> new Journal(path.toRealPath(), overwrite ? contentsOf(partition) : List.of(), added)
                                    .commit(staging))));
        });
    }

    private List<Path> contentsOf(Partition partition) throws IOException {
        Path folder = real(partition);
        Targets.requireReplaceable(folder);
        List<Path> contents = new ArrayList<>();
        for (Path child : Files.isDirectory(folder) ? Disk.children(folder) : List.<Path>of()) {
            if (!String.valueOf(child.getFileName()).startsWith(".mullion")) {
                contents.addAll(Disk.tree(child));
            }
        }
        return contents;
    }

    /** A journal refuses what lies outside the table's folder. */
    private Path real(Partition partition) throws IOException {
        return path.toRealPath()
                .resolve(path.relativize(pathOf(partition.location())))
                .normalize();
    }

    private interface Edit {
        void run(Path staging) throws IOException;
    }

    private void staged(Edit edit) {
        Disk.attempt(path, () -> {
            Disk.makeFolder(path);
            Path folder = path.toRealPath().resolve(Staging.WRITE_PREFIX + Ids.next());
            try (Staging staging = Staging.open(folder)) {
                try {
                    edit.run(folder);
                } finally {
                    // The lock first completes a journal that needs the staged files.
                    TableLock.writing(path, staging::discard);
                }
            }
        });
    }

    private static List<Path> foldersOf(String column, Path parent) {
        try {
            return !Files.isDirectory(parent)
                    ? List.of()
                    : Disk.children(parent).stream()
                            .filter(child -> PartitionNames.isFolderOf(column, String.valueOf(child.getFileName()))
                                    && Files.isDirectory(child))
                            .toList();
        } catch (IOException e) {
            throw ReadErrors.of(LocalFile.of(parent), e);
        }
    }
}

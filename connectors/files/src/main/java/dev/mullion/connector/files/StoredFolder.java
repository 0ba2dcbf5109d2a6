package dev.mullion.connector.files;

import dev.mullion.columns.setting.Settings;
import dev.mullion.connector.files.commit.Disk;
import dev.mullion.connector.files.commit.Ids;
import dev.mullion.connector.files.commit.Journal;
import dev.mullion.connector.files.commit.OutputFile;
import dev.mullion.connector.files.commit.Staging;
import dev.mullion.connector.files.commit.TableLock;
import dev.mullion.connector.files.location.Found;
import dev.mullion.connector.files.location.Location;
import dev.mullion.connector.files.location.RemotePath;
import dev.mullion.connector.files.location.Requests;
import dev.mullion.connector.files.write.PartitionNames;
import dev.mullion.connector.files.write.Targets;
import dev.mullion.planner.catalog.Partition;
import dev.mullion.planner.catalog.TableFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The folder of a stored table. Its changes are committed as writes are. */
public record StoredFolder(Path path, List<String> partitionColumns, Settings settings) implements TableFiles.Folder {
    /** The absolute path that a location stands for. A remote one can only be compared and shown. */
    public static Path pathOf(String location) {
        return Location.named(location).path().toAbsolutePath().normalize();
    }

    static Path pathOf(String location, Settings settings) {
        return Location.of(location, settings).path().toAbsolutePath().normalize();
    }

    /** The files of a table's partitions, each as if it lay in the folders that its values name. */
    static List<DataFile> filesOf(String table, List<Partition> partitions, List<String> columns, Settings settings) {
        Map<Path, List<DataFile>> known = partitions.size() > 1 && RemotePath.isInObjectStore(pathOf(table))
                ? byPartition(Listing.orNone(Location.of(table, settings)), columns.size())
                : Map.of();
        Iterator<List<DataFile>> listed = Requests.map(RemotePath.isRemote(pathOf(table)), partitions, partition -> {
                    List<DataFile> files = known.get(pathOf(partition.location()));
                    return files == null ? Listing.orNone(Location.of(partition.location(), settings)) : files;
                })
                .iterator();
        List<DataFile> files = new ArrayList<>();
        for (Partition partition : partitions) {
            List<String> folders =
                    List.of(PartitionNames.folders(columns, partition.values()).split("/"));
            listed.next().forEach(file -> files.add(columns.isEmpty() ? file : file.below(folders)));
        }
        return files;
    }

    /** One listing of a table in an object store spares one for each partition that lies in its usual place. */
    private static Map<Path, List<DataFile>> byPartition(List<DataFile> files, int depth) {
        Map<Path, List<DataFile>> byFolder = new HashMap<>();
        for (DataFile file : files) {
            if (file.folders().size() >= depth) {
                Path folder = file.path().resolve("../".repeat(file.folders().size() - depth + 1));
                byFolder.computeIfAbsent(folder, first -> new ArrayList<>()).add(file);
            }
        }
        return byFolder;
    }

    @Override
    public <T> T reading(Supplier<T> work) {
        try {
            return TableLock.reading(path, work);
        } catch (IOException e) {
            throw Listing.unreadable(path, e);
        }
    }

    @Override
    public List<Partition> partitions() {
        return reading(() -> {
            List<Found> folders = List.of(new Found(path, true, 0, Instant.EPOCH, null));
            for (String column : partitionColumns) {
                folders = folders.stream()
                        .flatMap(folder -> foldersOf(column, folder).stream())
                        .toList();
            }
            return folders.stream()
                    .map(folder -> PartitionNames.partitionAt(path, folder.path()))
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
        return !Listing.orNone(Location.of(path)).isEmpty();
    }

    @Override
    public void makeFolders(List<Partition> partitions) {
        Disk.attempt(
                path,
                () -> TableLock.writing(path, () -> {
                    for (Partition partition : partitions) {
                        Disk.makeFolder(pathOf(partition.location(), settings));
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
            renaming(real(from), target).commit(staging);
        }));
    }

    /** An object store cannot rename a folder, so there its files move one by one. */
    private Journal renaming(Path from, Path to) throws IOException {
        if (!RemotePath.isInObjectStore(from)) {
            return new Journal(path.toRealPath(), List.of(), Map.of(from, to));
        }
        List<Path> emptied = new ArrayList<>();
        Map<Path, Path> moved = new LinkedHashMap<>();
        for (Found found : Found.at(from).orElseThrow().tree()) {
            if (found.isFolder()) {
                emptied.add(found.path());
            } else {
                moved.put(found.path(), to.resolve(from.relativize(found.path())));
            }
        }
        return new Journal(path, emptied, moved);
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
        Path location = pathOf(partition.location(), settings);
        if (!location.startsWith(path)) {
            new StoredFolder(location, List.of(), settings).load(files, partition, overwrite, guard);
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
        return Files.isDirectory(folder) ? Disk.trees(Disk.contents(folder)) : List.of();
    }

    /** A journal refuses what lies outside the table's folder. */
    private Path real(Partition partition) throws IOException {
        Path folder = pathOf(partition.location());
        if ((RemotePath.isRemote(path) || RemotePath.isRemote(folder)) && !folder.startsWith(path)) {
            throw new IOException(folder + " lies outside the table's folder");
        }
        return path.toRealPath().resolve(path.relativize(folder)).normalize();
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

    private static List<Found> foldersOf(String column, Found parent) {
        try {
            return parent.contents() == null && !Files.isDirectory(parent.path())
                    ? List.of()
                    : parent
                            .children(child -> PartitionNames.isFolderOf(column, String.valueOf(child.getFileName())))
                            .stream()
                            .filter(Found::isFolder)
                            .toList();
        } catch (IOException e) {
            throw Listing.unreadable(parent.path(), e);
        }
    }
}

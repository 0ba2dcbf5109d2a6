package dev.mullion.connector.files.write;

import dev.mullion.connector.files.commit.Disk;
import dev.mullion.planner.catalog.Partition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the folders that a reader takes for given partitions, such as {@code month=01} for the number 1. */
record PartitionFolders(Path table, Partitioning partitioning) {
    /** These folders, which lie equally deep below the table's, and those that spell their values otherwise. */
    List<Path> withOtherSpellings(Collection<Path> named) throws IOException {
        Set<List<@Nullable String>> wanted = new HashSet<>();
        int depth = 0;
        for (Path folder : named) {
            List<@Nullable String> values = valuesOf(folder);
            depth = values.size();
            for (int length = 1; length <= depth; length++) {
                wanted.add(values.subList(0, length));
            }
        }
        List<Path> found = named.isEmpty() ? List.of() : List.of(table);
        for (String column : partitioning.names().subList(0, depth)) {
            found = below(found, column, wanted);
        }
        return Stream.concat(named.stream(), found.stream()).distinct().toList();
    }

    private List<Path> below(List<Path> parents, String column, Set<List<@Nullable String>> wanted) throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path parent : parents) {
            for (Path child : Disk.children(parent)) {
                if (PartitionNames.isFolderOf(column, String.valueOf(child.getFileName()))
                        && wanted.contains(valuesOf(child))
                        && Files.isDirectory(child)) {
                    found.add(child);
                }
            }
        }
        return found;
    }

    private List<@Nullable String> valuesOf(Path folder) {
        return Partition.plain(PartitionNames.partitionAt(table, folder).values(), partitioning::isWholeNumber);
    }
}

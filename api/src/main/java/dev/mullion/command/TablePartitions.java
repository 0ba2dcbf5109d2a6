package dev.mullion.command;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Metastore;
import dev.mullion.planner.catalog.Partition;
import dev.mullion.planner.catalog.TableFiles;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.InsertTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a stored table's partitions by what a PARTITION clause says. A table without partition columns is one partition. */
final class TablePartitions {
    private final Commands commands;
    private final CatalogTable table;
    private final Metastore store;

    TablePartitions(Commands commands, CatalogTable table) {
        this.commands = commands;
        this.table = table;
        store = commands.store();
    }

    /** Whether the partition of a clause that gives all the values exists. */
    boolean has(List<InsertTarget.Partition> spec) {
        List<@Nullable String> values = whole(spec).values();
        return all().stream().anyMatch(partition -> partition.values().equals(values));
    }

    List<Partition> all() {
        return table.partitionColumns().isEmpty()
                ? folder().partitions()
                : store.partitions(table).orElseGet(folder()::partitions);
    }

    /** Whether the store lists them. Otherwise they are the folders. */
    boolean isTracked() {
        return store.partitions(table).isPresent();
    }

    List<Partition> matching(List<InsertTarget.Partition> spec) {
        Map<Integer, Optional<String>> values = valuesOf(spec);
        return all().stream()
                .filter(partition -> values.entrySet().stream()
                        .allMatch(value -> value.getValue()
                                .equals(Optional.ofNullable(partition.values().get(value.getKey())))))
                .toList();
    }

    List<Partition> existing(List<InsertTarget.Partition> spec) {
        List<Partition> found = matching(spec);
        if (found.isEmpty()) {
            throw CatalogErrors.NO_PARTITION
                    .error("%s has no such partition.", table.name())
                    .at(spec.getFirst().position());
        }
        return found;
    }

    Partition only(List<InsertTarget.Partition> spec) {
        requireNonNull(whole(spec));
        return existing(spec).getFirst();
    }

    /** The partition of a clause that must give all the values. */
    Partition whole(List<InsertTarget.Partition> spec) {
        Map<Integer, Optional<String>> given = valuesOf(spec);
        if (given.size() < table.partitionColumns().size()) {
            throw Condition.INVALID_PARTITION_OPERATION.error(
                    "PARTITION must give a value for each of %s.", String.join(", ", table.partitionColumns()));
        }
        List<@Nullable String> values = new ArrayList<>();
        given.values().forEach(value -> values.add(value.orElse(null)));
        return folder().partition(values);
    }

    /** The text of each value as a write would spell it, by the position among the partition columns. */
    private Map<Integer, Optional<String>> valuesOf(List<InsertTarget.Partition> spec) {
        List<String> keys = table.partitionColumns();
        Map<Integer, Optional<String>> values = new TreeMap<>();
        for (InsertTarget.Partition part : spec) {
            int key = IntStream.range(0, keys.size())
                    .filter(index -> commands.same(keys.get(index), part.column()))
                    .findFirst()
                    .orElseThrow(() -> CatalogErrors.NO_PARTITION
                            .error("%s is not among the partition columns of %s.", part.column(), table.name())
                            .at(part.position()));
            if (part.value() == null || values.containsKey(key)) {
                throw Condition.INVALID_PARTITION_OPERATION
                        .error("PARTITION must give one value for %s.", part.column())
                        .at(part.position());
            }
            CatalogColumn column = table.columns().get(table.columns().size() - keys.size() + key);
            values.put(
                    key,
                    Optional.ofNullable(commands.analyzer().partitionText(part, column))
                            .filter(text -> !text.isEmpty()));
        }
        return values;
    }

    TableFiles.Folder folder() {
        if (table.storage().location() == null) {
            throw Condition.UNSUPPORTED_FEATURE.error("The rows of %s are not files.", table.name());
        }
        return TableFiles.get().folderOf(table, commands.settings);
    }

    /** Changes the files, unless the table has been dropped or replaced meanwhile. */
    void guarded(Runnable change) {
        store.whileUnchanged(table, () -> {
            change.run();
            return table;
        });
    }
}

package dev.mullion.command;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Metastore;
import dev.mullion.planner.catalog.Partition;
import dev.mullion.planner.catalog.TableFiles;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.InsertTarget;
import dev.mullion.session.CommandRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries out a statement on the files or the partitions of one table. */
final class DataCommands {
    private static final Condition INVALID = new Condition("INVALID_PARTITION_OPERATION", "42601");

    private final Commands commands;
    private final CatalogTable table;
    private final Metastore store;

    DataCommands(Commands commands, CatalogTable table) {
        this.commands = commands;
        this.table = table;
        store = commands.store();
    }

    Plan execute(Command.OnData command) {
        switch (command) {
            case Command.ShowPartitions show -> {
                requirePartitioned(INVALID.sub("PARTITION_SCHEMA_IS_EMPTY"));
                return CommandRows.column(
                        "partition",
                        matching(show.partition()).stream()
                                .map(folder()::nameOf)
                                .sorted()
                                .toList());
            }
            case Command.DescribePartition describe -> {
                Partition partition = only(describe.partition());
                return describe.extended() ? Descriptions.of(table, partition) : Descriptions.of(table, false);
            }
            case Command.Analyze analyze -> analyze(analyze);
            case Command.RenamePartition rename -> rename(rename);
            case Command.AddPartitions add -> add(add);
            case Command.DropPartitions drop -> drop(drop);
            case Command.Repair repair -> repair(repair);
            case Command.Truncate truncate -> truncate(truncate);
            case Command.LoadData load -> load(load);
        }
        commands.session.caches().refresh();
        return CommandRows.NONE;
    }

    private void add(Command.AddPartitions add) {
        requirePartitioned(INVALID.sub("PARTITION_SCHEMA_IS_EMPTY"));
        Set<List<@Nullable String>> known =
                all().stream().map(Partition::values).collect(Collectors.toCollection(HashSet::new));
        boolean isTracked = isTracked();
        List<Partition> added = new ArrayList<>();
        for (Command.NewPartition written : add.partitions()) {
            Partition partition = whole(written.values());
            String location = Locations.absolute(written.location());
            if (location != null && !isTracked) {
                throw Condition.UNSUPPORTED_FEATURE.error(
                        "A partition of a managed table lies in the table's folder, and takes no LOCATION.");
            }
            if (known.add(partition.values())) {
                added.add(location == null ? partition : new Partition(partition.values(), location));
            } else if (!add.ifNotExists()) {
                throw taken(partition);
            }
        }
        if (isTracked) {
            store.addPartitions(table, added);
        } else {
            guarded(() -> folder().makeFolders(added));
        }
    }

    private void drop(Command.DropPartitions drop) {
        requirePartitioned(INVALID.sub("PARTITION_SCHEMA_IS_EMPTY"));
        List<Partition> dropped = drop.partitions().stream()
                .flatMap(spec -> (drop.ifExists() ? matching(spec) : existing(spec)).stream())
                .distinct()
                .toList();
        if (isTracked()) {
            store.dropPartitions(table, dropped);
        } else {
            guarded(() -> folder().remove(dropped, false));
        }
    }

    /** A store that tracks partitions has both for a moment, of which one is empty, so no row is seen twice or lost. */
    private void rename(Command.RenamePartition rename) {
        Partition from = only(rename.from());
        Partition to = whole(rename.to());
        if (has(rename.to())) {
            throw taken(to);
        }
        if (!TableFiles.get()
                .pathOf(from.location())
                .startsWith(
                        TableFiles.get().pathOf(requireNonNull(table.storage().location())))) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error(
                            "The partition %s lies outside the table's folder, so it is not renamed.",
                            folder().nameOf(from))
                    .hint("Drop it, and add its LOCATION under the new values.");
        }
        if (folder().partitions().stream().anyMatch(found -> found.values().equals(to.values()))) {
            throw new Condition("LOCATION_ALREADY_EXISTS", "42710")
                    .error("The folder %s is in the way.", to.location());
        }
        boolean isTracked = isTracked();
        if (isTracked) {
            store.addPartitions(table, List.of(to));
        }
        guarded(() -> folder().move(from, to));
        if (isTracked) {
            store.dropPartitions(table, List.of(from));
        }
    }

    /** Only checks the names. Each query takes its statistics from the files as they are, so there are none to store. */
    private void analyze(Command.Analyze analyze) {
        analyze.columns().forEach(column -> requireNonNull(commands.column(analyze.name(), column)));
        List<InsertTarget.Partition> fixed = analyze.partition().stream()
                .filter(part -> part.value() != null)
                .toList();
        if (!fixed.isEmpty()) {
            requireNonNull(existing(fixed));
        }
    }

    /** Whether the partition of a clause that gives all the values exists. */
    boolean has(List<InsertTarget.Partition> spec) {
        List<@Nullable String> values = whole(spec).values();
        return all().stream().anyMatch(partition -> partition.values().equals(values));
    }

    private void repair(Command.Repair repair) {
        requirePartitioned(new Condition("NOT_A_PARTITIONED_TABLE", "42809"));
        if (isTracked() && repair.drops()) {
            store.dropPartitions(
                    table,
                    all().stream()
                            .filter(partition ->
                                    Files.notExists(TableFiles.get().pathOf(partition.location(), commands.settings)))
                            .toList());
        }
        if (isTracked() && repair.adds()) {
            store.addPartitions(table, folder().partitions());
        }
    }

    private void truncate(Command.Truncate truncate) {
        if (!table.storage().managed()) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "%s is an external table, whose rows TRUNCATE does not remove.", table.name());
        }
        boolean isWhole =
                truncate.partition().size() == table.partitionColumns().size();
        List<Partition> emptied = isWhole ? existing(truncate.partition()) : matching(truncate.partition());
        store.forgetStatistics(table, emptied);
        guarded(() -> folder().remove(emptied, true));
    }

    private void load(Command.LoadData load) {
        if (!table.storage().isHive() || table.columns().stream().anyMatch(column -> !column.nullable())) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("LOAD DATA needs a Hive table without NOT NULL columns, which %s is not.", table.name())
                    .hint("Write INSERT INTO ... SELECT * FROM 'path'.");
        }
        store.requireWritable(table);
        Partition usual = whole(load.partition());
        Partition partition = all().stream()
                .filter(known -> known.values().equals(usual.values()))
                .findFirst()
                .orElse(usual);
        List<Path> files = filesAt(load.path());
        if (table.storage().format().equals("parquet")) {
            // Reading the footers keeps a file of another format from spoiling the table.
            files.forEach(file -> commands.session
                    .connectors()
                    .withSchema("parquet", Map.of("path", file.toString()), null, commands.settings));
        }
        if (!table.partitionColumns().isEmpty() && isTracked()) {
            store.addPartitions(table, List.of(partition));
        }
        store.forgetStatistics(table, List.of(partition));
        folder().load(files, partition, load.overwrite(), this::guarded);
        if (!load.local()) {
            files.forEach(DataCommands::removeLoaded);
        }
    }

    private List<Path> filesAt(String path) {
        try {
            return TableFiles.get().filesAt(path, commands.settings);
        } catch (MullionException error) {
            throw error.condition().name().equals("PATH_NOT_FOUND")
                    ? new Condition("LOAD_DATA_PATH_NOT_EXISTS", "42K03").error("%s", error.reason())
                    : error;
        }
    }

    /** Without LOCAL the files are moved. They go only once the table has them. */
    private static void removeLoaded(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new Condition("TASK_WRITE_FAILED", "58030")
                    .error("The rows are loaded, but %s cannot be removed.", file)
                    .causedBy(e);
        }
    }

    private List<Partition> all() {
        return table.partitionColumns().isEmpty()
                ? folder().partitions()
                : store.partitions(table).orElseGet(folder()::partitions);
    }

    private boolean isTracked() {
        return store.partitions(table).isPresent();
    }

    private List<Partition> matching(List<InsertTarget.Partition> spec) {
        Map<Integer, Optional<String>> values = valuesOf(spec);
        return all().stream()
                .filter(partition -> values.entrySet().stream()
                        .allMatch(value -> value.getValue()
                                .equals(Optional.ofNullable(partition.values().get(value.getKey())))))
                .toList();
    }

    private List<Partition> existing(List<InsertTarget.Partition> spec) {
        List<Partition> found = matching(spec);
        if (found.isEmpty()) {
            throw CatalogErrors.NO_PARTITION
                    .error("%s has no such partition.", table.name())
                    .at(spec.getFirst().position());
        }
        return found;
    }

    private Partition only(List<InsertTarget.Partition> spec) {
        requireNonNull(whole(spec));
        return existing(spec).getFirst();
    }

    private MullionException taken(Partition partition) {
        return new Condition("PARTITIONS_ALREADY_EXIST", "428FT")
                .error("%s has the partition %s already.", table.name(), folder().nameOf(partition));
    }

    /** The partition of a clause that must give all the values. */
    private Partition whole(List<InsertTarget.Partition> spec) {
        Map<Integer, Optional<String>> given = valuesOf(spec);
        if (given.size() < table.partitionColumns().size()) {
            throw INVALID.error(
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
                throw INVALID.error("PARTITION must give one value for %s.", part.column())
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

    private void requirePartitioned(Condition otherwise) {
        if (table.partitionColumns().isEmpty()) {
            throw otherwise.error("The table %s is not partitioned.", table.name());
        }
    }

    private TableFiles.Folder folder() {
        if (table.storage().location() == null) {
            throw Condition.UNSUPPORTED_FEATURE.error("The rows of %s are not files.", table.name());
        }
        return TableFiles.get().folderOf(table, commands.settings);
    }

    private void guarded(Runnable change) {
        store.whileUnchanged(table, () -> {
            change.run();
            return table;
        });
    }
}

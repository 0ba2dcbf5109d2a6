package dev.mullion.command;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Metastore;
import dev.mullion.planner.catalog.Partition;
import dev.mullion.planner.catalog.TableFiles;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.InsertTarget;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries out a statement on the files or the partitions of one table. */
final class DataCommands {
    private static final Condition NO_PARTITION_COLUMNS =
            Condition.INVALID_PARTITION_OPERATION.sub("PARTITION_SCHEMA_IS_EMPTY");

    private final Commands commands;
    private final CatalogTable table;
    private final Metastore store;
    private final TablePartitions partitions;

    DataCommands(Commands commands, CatalogTable table) {
        this.commands = commands;
        this.table = table;
        store = commands.store();
        partitions = new TablePartitions(commands, table);
    }

    Plan execute(Command.OnData command) {
        switch (command) {
            case Command.ShowPartitions show -> {
                requirePartitioned(NO_PARTITION_COLUMNS);
                return CommandRows.column(
                        "partition",
                        partitions.matching(show.partition()).stream()
                                .map(partitions.folder()::nameOf)
                                .sorted()
                                .toList());
            }
            case Command.DescribePartition describe -> {
                Partition partition = partitions.only(describe.partition());
                return describe.extended() ? Descriptions.of(table, partition) : Descriptions.of(table, false);
            }
            case Command.Analyze analyze -> analyze(analyze);
            case Command.RenamePartition rename -> rename(rename);
            case Command.AddPartitions add -> add(add);
            case Command.DropPartitions drop -> drop(drop);
            case Command.Repair repair -> repair(repair);
            case Command.Truncate truncate -> truncate(truncate);
            case Command.LoadData load -> new DataLoad(commands, table).run(load);
        }
        commands.session.caches().refresh();
        return CommandRows.NONE;
    }

    private void add(Command.AddPartitions add) {
        requirePartitioned(NO_PARTITION_COLUMNS);
        Set<List<@Nullable String>> known =
                partitions.all().stream().map(Partition::values).collect(Collectors.toCollection(HashSet::new));
        boolean isTracked = partitions.isTracked();
        List<Partition> added = new ArrayList<>();
        for (Command.NewPartition written : add.partitions()) {
            Partition partition = partitions.whole(written.values());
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
            partitions.guarded(() -> partitions.folder().makeFolders(added));
        }
    }

    private void drop(Command.DropPartitions drop) {
        requirePartitioned(NO_PARTITION_COLUMNS);
        List<Partition> dropped = drop.partitions().stream()
                .flatMap(spec -> (drop.ifExists() ? partitions.matching(spec) : partitions.existing(spec)).stream())
                .distinct()
                .toList();
        if (partitions.isTracked()) {
            store.dropPartitions(table, dropped);
        } else {
            partitions.guarded(() -> partitions.folder().remove(dropped, false));
        }
    }

    /** A store that tracks partitions has both for a moment, of which one is empty, so no row is seen twice or lost. */
    private void rename(Command.RenamePartition rename) {
        Partition from = partitions.only(rename.from());
        Partition to = partitions.whole(rename.to());
        if (partitions.has(rename.to())) {
            throw taken(to);
        }
        if (!TableFiles.get()
                .pathOf(from.location())
                .startsWith(
                        TableFiles.get().pathOf(requireNonNull(table.storage().location())))) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error(
                            "The partition %s lies outside the table's folder, so it is not renamed.",
                            partitions.folder().nameOf(from))
                    .hint("Drop it, and add its LOCATION under the new values.");
        }
        if (partitions.folder().partitions().stream()
                .anyMatch(found -> found.values().equals(to.values()))) {
            throw Condition.LOCATION_ALREADY_EXISTS.error("The folder %s is in the way.", to.location());
        }
        boolean isTracked = partitions.isTracked();
        if (isTracked) {
            store.addPartitions(table, List.of(to));
        }
        partitions.guarded(() -> partitions.folder().move(from, to));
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
            requireNonNull(partitions.existing(fixed));
        }
    }

    private void repair(Command.Repair repair) {
        requirePartitioned(new Condition("NOT_A_PARTITIONED_TABLE", "42809"));
        if (partitions.isTracked() && repair.drops()) {
            store.dropPartitions(
                    table,
                    partitions.all().stream()
                            .filter(partition ->
                                    Files.notExists(TableFiles.get().pathOf(partition.location(), commands.settings)))
                            .toList());
        }
        if (partitions.isTracked() && repair.adds()) {
            store.addPartitions(table, partitions.folder().partitions());
        }
    }

    private void truncate(Command.Truncate truncate) {
        if (!table.storage().managed()) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "%s is an external table, whose rows TRUNCATE does not remove.", table.name());
        }
        boolean isWhole =
                truncate.partition().size() == table.partitionColumns().size();
        List<Partition> emptied =
                isWhole ? partitions.existing(truncate.partition()) : partitions.matching(truncate.partition());
        store.forgetStatistics(table, emptied);
        partitions.guarded(() -> partitions.folder().remove(emptied, true));
    }

    private MullionException taken(Partition partition) {
        return new Condition("PARTITIONS_ALREADY_EXIST", "428FT")
                .error(
                        "%s has the partition %s already.",
                        table.name(), partitions.folder().nameOf(partition));
    }

    private void requirePartitioned(Condition otherwise) {
        if (table.partitionColumns().isEmpty()) {
            throw otherwise.error("The table %s is not partitioned.", table.name());
        }
    }
}

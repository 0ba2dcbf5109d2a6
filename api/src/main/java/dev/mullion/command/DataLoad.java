package dev.mullion.command;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Metastore;
import dev.mullion.planner.catalog.Partition;
import dev.mullion.planner.catalog.TableFiles;
import dev.mullion.planner.syntax.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Carries out LOAD DATA. */
record DataLoad(Commands commands, CatalogTable table) {
    void run(Command.LoadData load) {
        Metastore store = commands.store();
        TablePartitions partitions = new TablePartitions(commands, table);
        if (!table.storage().isHive() || table.columns().stream().anyMatch(column -> !column.nullable())) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("LOAD DATA needs a Hive table without NOT NULL columns, which %s is not.", table.name())
                    .hint("Write INSERT INTO ... SELECT * FROM 'path'.");
        }
        store.requireWritable(table);
        Partition usual = partitions.whole(load.partition());
        Partition partition = partitions.all().stream()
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
        if (!table.partitionColumns().isEmpty() && partitions.isTracked()) {
            store.addPartitions(table, List.of(partition));
        }
        store.forgetStatistics(table, List.of(partition));
        partitions.folder().load(files, partition, load.overwrite(), partitions::guarded);
        if (!load.local()) {
            files.forEach(DataLoad::removeLoaded);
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
            throw Condition.TASK_WRITE_FAILED
                    .error("The rows are loaded, but %s cannot be removed.", file)
                    .causedBy(e);
        }
    }
}

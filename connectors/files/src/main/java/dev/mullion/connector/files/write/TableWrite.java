package dev.mullion.connector.files.write;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.sink.StagedWrite;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Metastore;
import dev.mullion.planner.catalog.Metastores;
import dev.mullion.planner.catalog.Partition;
import dev.mullion.planner.catalog.SaveMode;
import dev.mullion.planner.catalog.TargetTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A write to the folder of a stored table. It commits only if the table is still the one that it was planned for, and tells
 * a store that tracks partitions of the new ones. Its committer opens the store itself, since it may be in another process.
 */
public final class TableWrite implements StagedWrite {
    private static final long serialVersionUID = 1;

    private final FolderWrite write;
    private final CatalogTable table;
    private final Settings settings;

    private TableWrite(FolderWrite write, CatalogTable table, Settings settings) {
        this.write = write;
        this.table = table;
        this.settings = settings;
    }

    /** {@code target} as a write to the table, if it is one to a folder. */
    public static TargetTable guarding(TargetTable target, CatalogTable table, Settings settings) {
        return target instanceof FileTarget files
                ? new FileTarget(
                        table.name().toString(),
                        files.isIgnored(),
                        once -> guarding(files.writes().apply(once), table, settings))
                : target;
    }

    private static StagedWrite guarding(StagedWrite write, CatalogTable table, Settings settings) {
        return write instanceof FolderWrite toFolder ? new TableWrite(toFolder, table, settings) : write;
    }

    @Override
    public Writer newWriter(OperatorContext context) {
        return write.newWriter(context);
    }

    @Override
    public Committer newCommitter() {
        Committer files;
        try (Metastore store = Metastores.open(settings)) {
            files = store.whileUnchanged(
                    table,
                    () -> FolderCommitter.open(write, table.partitionColumns().isEmpty()));
        }
        return new Committer() {
            @Override
            public void commit(List<String> receipts) {
                try (Metastore store = Metastores.open(settings)) {
                    commitTo(store, files, receipts);
                }
            }

            @Override
            public void close() {
                files.close();
            }
        };
    }

    /** New partitions are added first, while they are empty, so that the commit shows all the rows at once. */
    private void commitTo(Metastore store, Committer files, List<String> receipts) {
        List<Partition> emptied = List.of();
        List<Partition> touched = List.of();
        Optional<List<Partition>> known =
                table.partitionColumns().isEmpty() ? Optional.empty() : store.partitions(table);
        if (known.isPresent()) {
            Map<List<@Nullable String>, Partition> written = new LinkedHashMap<>();
            for (String receipt : receipts) {
                Partition partition = PartitionNames.partitionAt(
                        write.folder(),
                        requireNonNull(write.folder()
                                .resolve(Receipt.parse(receipt).target())
                                .getParent()));
                written.put(partition.values(), partition);
            }
            touched = known.get().stream()
                    .filter(old -> written.containsKey(old.values()) || isReplaced(old))
                    .toList();
            emptied = touched.stream()
                    .filter(old -> !written.containsKey(old.values()))
                    .toList();
            touched.forEach(old -> written.remove(old.values()));
            if (!written.isEmpty()) {
                store.addPartitions(table, List.copyOf(written.values()));
            }
        }
        store.forgetStatistics(table, touched);
        PartitionPlaces places = new PartitionPlaces(write, table, touched, settings);
        store.whileUnchanged(table, () -> {
            places.commit(files, receipts);
            return receipts;
        });
        if (!emptied.isEmpty()) {
            store.dropPartitions(table, emptied);
        }
    }

    private boolean isReplaced(Partition partition) {
        FolderWrite.Replacing replacing = write.replacing();
        return replacing.mode() == SaveMode.OVERWRITE
                && !replacing.dynamic()
                && foldersOf(partition).startsWith(replacing.under());
    }

    private String foldersOf(Partition partition) {
        return PartitionNames.folders(table.partitionColumns(), partition.values());
    }
}

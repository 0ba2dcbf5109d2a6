package dev.mullion.connector.files.write;

import dev.mullion.columns.setting.Settings;
import dev.mullion.connector.files.commit.Disk;
import dev.mullion.engine.sink.StagedWrite;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Partition;
import dev.mullion.planner.catalog.SaveMode;
import dev.mullion.planner.catalog.TableFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Commits a write to partitions of which some have locations of their own. A commit covers one folder, so each of those
 * changes as a whole, but after the rest of the table.
 *
 * @param touched the registered partitions that the write adds to or replaces
 */
record PartitionPlaces(FolderWrite write, CatalogTable table, List<Partition> touched, Settings settings) {
    void commit(StagedWrite.Committer tableFolder, List<String> receipts) {
        Map<Path, Partition> byUsualFolder = new HashMap<>();
        for (Partition partition : touched) {
            Path usual = write.folder()
                    .resolve(PartitionNames.folders(table.partitionColumns(), partition.values()))
                    .normalize();
            if (!TableFiles.get().pathOf(partition.location()).equals(usual)) {
                byUsualFolder.put(usual, partition);
            }
        }
        List<String> inPlace = new ArrayList<>();
        Map<Partition, List<Path>> elsewhere = new LinkedHashMap<>();
        for (String text : receipts) {
            Receipt receipt = Receipt.parse(text);
            Path target = write.folder().resolve(receipt.target()).normalize();
            Partition partition = byUsualFolder.get(target.getParent());
            if (partition == null) {
                inPlace.add(text);
            } else {
                elsewhere.computeIfAbsent(partition, key -> new ArrayList<>()).add(withExtension(receipt));
            }
        }
        tableFolder.commit(inPlace);
        boolean overwrite = write.replacing().mode() == SaveMode.OVERWRITE;
        elsewhere.forEach((partition, files) ->
                TableFiles.get().folderOf(table, settings).load(files, partition, overwrite, Runnable::run));
    }

    /** A loaded file keeps the end of its name, by which readers know a codec. */
    private Path withExtension(Receipt receipt) {
        Path named = write.staging()
                .resolve("rows" + receipt.staged() + write.encoding().extension());
        Disk.attempt(write.folder(), () -> Files.move(write.staging().resolve(receipt.staged()), named));
        return named;
    }
}

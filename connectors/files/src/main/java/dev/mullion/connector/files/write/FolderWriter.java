package dev.mullion.connector.files.write;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.key.Buckets;
import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.connector.files.commit.Disk;
import dev.mullion.connector.files.commit.Ids;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.sink.StagedWrite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;

/**
 * Stages one part of a write's rows. Only a few files are open at once. With more partitions than that, rows are collected
 * and sorted by partition, and each further partition gets a file for each such lot.
 */
final class FolderWriter implements StagedWrite.Writer {
    private static final int MAX_OPEN_FILES = 16;

    private final FolderWrite write;
    private final int instance;
    private final int batchSize;
    private final int[] keyColumns;
    private final int[] storedColumns;

    /** A part that runs again on a cluster must not meet the files of its first attempt. */
    private final String attempt = Ids.next();

    private final GroupTable groups;
    private final List<Partition> ofGroup = new ArrayList<>();
    private final Map<String, Partition> byFolder = new HashMap<>();
    private final Map<Partition, OpenFile> open = new LinkedHashMap<>();
    private final List<String> receipts = new ArrayList<>();

    /** The stored columns, and then each row's group. */
    private final List<Batch> waiting = new ArrayList<>();

    private long waitingBytes;

    private static final class Partition {
        final String folder;
        int files;
        long rowsInFile;

        Partition(String folder) {
            this.folder = folder;
        }
    }

    FolderWriter(FolderWrite write, OperatorContext context) {
        this.write = write;
        instance = context.instance();
        batchSize = context.batchSize();
        Partitioning partitioning = write.partitioning();
        keyColumns = partitioning.keys().stream().mapToInt(Integer::intValue).toArray();
        storedColumns = partitioning.storedPositions();
        groups = new GroupTable(partitioning.keys().stream()
                .map(partitioning.schema().types()::get)
                .toList());
        Disk.attempt(write.folder(), () -> Disk.makeRoom(write.staging()));
    }

    @Override
    public void write(Batch rows) {
        Disk.attempt(write.folder(), () -> {
            if (keyColumns.length == 0) {
                append(byFolder.computeIfAbsent("", Partition::new), rows);
                return;
            }
            waiting.add(rows.select(storedColumns).append(new IntVector(rows.size(), groupsOf(rows), null)));
            waitingBytes += BatchSizes.flat(waiting.getLast());
            if (ofGroup.size() <= MAX_OPEN_FILES || waitingBytes >= write.memory()) {
                distribute();
            }
        });
    }

    @Override
    public List<String> finish() {
        Disk.attempt(write.folder(), () -> {
            distribute();
            for (Partition partition : List.copyOf(open.keySet())) {
                endFile(partition);
            }
        });
        return receipts;
    }

    @Override
    public void close() {
        open.values().forEach(file -> Disk.attempt(write.folder(), file.file()::close));
    }

    private int[] groupsOf(Batch rows) {
        int[] ofRow = groups.add(rows.select(keyColumns));
        int added = groups.size() - ofGroup.size();
        if (added > 0) {
            Batch keys = groups.keys(Rows.range(ofGroup.size(), added), 0, added);
            write.partitioning()
                    .folders(keys)
                    .forEach(folder -> ofGroup.add(byFolder.computeIfAbsent(folder, Partition::new)));
        }
        return ofRow;
    }

    private void distribute() throws IOException {
        if (waiting.isEmpty()) {
            return;
        }
        Batch all = Batch.concat(waiting);
        waiting.clear();
        waitingBytes = 0;
        int[] ofRow = ((IntVector) all.column(storedColumns.length).flatten()).values();
        Buckets buckets = Buckets.of(ofRow, all.size(), ofGroup.size());
        Batch stored = all.selectRange(0, storedColumns.length);
        for (int group = 0; group < buckets.count(); group++) {
            int end = buckets.starts()[group + 1];
            for (int from = buckets.starts()[group]; from < end; from += batchSize) {
                append(ofGroup.get(group), stored.take(buckets.rows(), from, Math.min(batchSize, end - from)));
            }
            if (open.size() > MAX_OPEN_FILES) {
                endFile(ofGroup.get(group));
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("the write's thread was interrupted");
            }
        }
    }

    private void append(Partition partition, Batch rows) throws IOException {
        for (int from = 0; from < rows.size(); ) {
            OpenFile file = open.containsKey(partition) ? open.get(partition) : startFile(partition);
            int count = (int) Math.min(rows.size() - from, write.maxRows() - partition.rowsInFile);
            file.rows().write(rows.slice(from, count));
            from += count;
            partition.rowsInFile += count;
            if (partition.rowsInFile == write.maxRows()) {
                endFile(partition);
            } else if (file.rows().heldBytes() > write.memory() / open.size()) {
                file.rows().flush();
            }
        }
    }

    private OpenFile startFile(Partition partition) throws IOException {
        // No extension, since some engines' patterns look into hidden folders.
        String staged = attempt + "-" + receipts.size();
        receipts.add(new Receipt(staged, partition.folder + write.fileName(instance, partition.files++)).text());
        OpenFile file = OpenFile.create(write.staging().resolve(staged), write.encoding());
        open.put(partition, file);
        partition.rowsInFile = 0;
        return file;
    }

    private void endFile(Partition partition) throws IOException {
        requireNonNull(open.remove(partition)).persist();
    }
}

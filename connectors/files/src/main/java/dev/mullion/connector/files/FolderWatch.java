package dev.mullion.connector.files;

import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.engine.source.SourceOutput;
import dev.mullion.engine.source.SourcePosition;
import dev.mullion.engine.source.StreamSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads each file of a path once, as it appears. It waits in real time, since no job's clock moves a file system.
 *
 * <p>Its mark has the size of each file that was read and is still there, and then the negated sizes of the files that
 * are being read, in their order.
 */
record FolderWatch(FilesystemReader reader, List<Integer> fields, long intervalMillis) implements StreamSource {
    /** A restart reads the files in hand again up to its row, so a backlog is taken in portions. */
    private static final long PORTION_BYTES = 256 << 20;

    @Override
    public void run(SourceOutput output) throws InterruptedException {
        NewFiles folder = new NewFiles(reader.path());
        resume(folder, output);
        while (true) {
            List<DataFile> fresh = folder.take();
            if (!fresh.isEmpty()) {
                read(fresh, folder.found(), output);
            }
            Thread.sleep(intervalMillis);
        }
    }

    private void resume(NewFiles folder, SourceOutput output) {
        SourcePosition position = output.resume();
        Map<String, DataFile> present = folder.present();
        Map<String, Long> known = new LinkedHashMap<>();
        List<DataFile> begun = new ArrayList<>();
        position.mark().forEach((path, size) -> {
            known.put(path, Math.abs(size));
            if (size < 0) {
                DataFile file = present.get(path);
                if (file == null || file.size() != -size) {
                    throw CheckpointErrors.ofAnotherJob(path + " was being read then, and is gone or has changed.");
                }
                begun.add(file);
            }
        });
        folder.skip(known);
        if (!begun.isEmpty()) {
            output.read(reader.pieces(begun, fields, List.of()), position.rows());
            output.mark(known);
        }
    }

    private void read(List<DataFile> fresh, Map<String, Long> found, SourceOutput output) {
        Map<String, Long> done = new LinkedHashMap<>(found);
        done.keySet().removeAll(NewFiles.sizesOf(fresh, reader.path()).keySet());
        for (int from = 0, to = 0; from < fresh.size(); from = to) {
            for (long bytes = 0; to < fresh.size() && bytes < PORTION_BYTES; to++) {
                bytes += fresh.get(to).size();
            }
            List<DataFile> portion = fresh.subList(from, to);
            Map<String, Long> sizes = NewFiles.sizesOf(portion, reader.path());
            Map<String, Long> mark = new LinkedHashMap<>(done);
            sizes.forEach((path, size) -> mark.put(path, -size));
            output.mark(mark);
            output.read(reader.pieces(portion, fields, List.of()));
            done.putAll(sizes);
        }
        output.mark(done);
    }
}

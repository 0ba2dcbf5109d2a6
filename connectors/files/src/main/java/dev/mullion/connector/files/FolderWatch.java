package dev.mullion.connector.files;

import dev.mullion.engine.source.SourceOutput;
import dev.mullion.engine.source.StreamSource;
import java.util.List;

/** Reads each file of a path once, as it appears. It waits in real time, since no job's clock moves a file system. */
record FolderWatch(FilesystemReader reader, List<Integer> fields, long intervalMillis) implements StreamSource {
    @Override
    public void run(SourceOutput output) throws InterruptedException {
        NewFiles folder = new NewFiles(reader.path());
        while (true) {
            List<DataFile> fresh = folder.take();
            if (!fresh.isEmpty()) {
                output.read(reader.pieces(fresh, fields, List.of()));
            }
            Thread.sleep(intervalMillis);
        }
    }
}

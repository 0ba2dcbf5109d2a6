package dev.mullion.connector.files;

import dev.mullion.engine.source.SourceOutput;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.formats.ReadErrors;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads each file of a path once, as it appears. It waits in real time, since no job's clock moves a file system. */
record FolderWatch(FilesystemReader reader, List<Integer> fields, long intervalMillis) implements StreamSource {
    /** A new file whose size changes within this time is still being written, and waits for a later look. */
    private static final long SETTLING_MILLIS = 50;

    @Override
    public void run(SourceOutput output) throws InterruptedException {
        Map<Path, Long> sizesRead = new HashMap<>();
        while (true) {
            List<DataFile> fresh = unread(sizesRead);
            if (!fresh.isEmpty()) {
                Thread.sleep(SETTLING_MILLIS);
                Set<DataFile> now = new HashSet<>(Listing.orNone(reader.path()));
                List<DataFile> settled = fresh.stream().takeWhile(now::contains).toList();
                settled.forEach(file -> sizesRead.put(file.path(), file.size()));
                output.read(reader.pieces(settled, fields, List.of()));
            }
            Thread.sleep(intervalMillis);
        }
    }

    /** Also forgets the files that are gone, so that memory follows the folder's size and not its history. */
    private List<DataFile> unread(Map<Path, Long> sizesRead) {
        List<DataFile> files = Listing.orNone(reader.path());
        sizesRead.keySet().retainAll(files.stream().map(DataFile::path).collect(Collectors.toSet()));
        for (DataFile file : files) {
            if (sizesRead.getOrDefault(file.path(), file.size()) != file.size()) {
                throw ReadErrors.FAILED_READ_FILE
                        .sub("NO_HINT")
                        .error("%s changed after it was read, and a watched file is read only once.", file.path())
                        .hint(
                                "Write each file under a name that starts with a dot, and rename it when it is complete.");
            }
        }
        return files.stream()
                .filter(file -> file.size() > 0 && !sizesRead.containsKey(file.path()))
                .toList();
    }
}

package dev.mullion.connector.files;

import dev.mullion.connector.files.location.Location;
import dev.mullion.formats.ReadErrors;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds each file of a path once, when it is complete. It waits in real time, since no job's clock moves a disk. */
final class NewFiles {
    /** A new file whose size changes within this time is still being written, and waits for a later look. */
    private static final long SETTLING_MILLIS = 50;

    private static final long COARSEST_FILE_TIME_MILLIS = 2000;

    private final Location path;
    private final Map<String, Long> sizesFound = new HashMap<>();
    private boolean isWaiting;

    NewFiles(Location path) {
        this.path = path;
    }

    /** Those that have come since the last call, in the order of their names. */
    List<DataFile> take() throws InterruptedException {
        List<DataFile> fresh = unknown();
        List<DataFile> settled = fresh;
        long longAgo = System.currentTimeMillis() - COARSEST_FILE_TIME_MILLIS;
        if (fresh.stream().anyMatch(file -> file.modified().toEpochMilli() > longAgo)) {
            Thread.sleep(SETTLING_MILLIS);
            Set<DataFile> now = new HashSet<>(Listing.orNone(path));
            settled = fresh.stream().takeWhile(now::contains).toList();
        }
        sizesFound.putAll(sizesOf(settled, path));
        isWaiting = settled.size() < fresh.size();
        return settled;
    }

    /** The sizes of the files that have been taken and are still there, by their paths. */
    Map<String, Long> found() {
        return new HashMap<>(sizesFound);
    }

    /** Counts the files that {@link #found} gave as taken. */
    void skip(Map<String, Long> sizes) {
        sizesFound.putAll(sizes);
    }

    /** The sizes of the files in their order, by the names that checkpoints know them under. */
    static Map<String, Long> sizesOf(List<DataFile> files, Location path) {
        Map<String, Long> sizes = new LinkedHashMap<>();
        files.forEach(file -> sizes.put(path.nameOf(file.path()), file.size()));
        return sizes;
    }

    /** The files that are there now, taken or not, by the same names. */
    Map<String, DataFile> present() {
        Map<String, DataFile> present = new HashMap<>();
        Listing.orNone(path).forEach(file -> present.put(nameOf(file), file));
        return present;
    }

    /** Whether the last call of {@link #take} left files for a later one. */
    boolean isWaiting() {
        return isWaiting;
    }

    /** Also forgets the files that are gone, so that memory follows the folder's size and not its history. */
    private List<DataFile> unknown() {
        List<DataFile> files = Listing.orNone(path);
        sizesFound.keySet().retainAll(files.stream().map(this::nameOf).collect(Collectors.toSet()));
        for (DataFile file : files) {
            if (sizesFound.getOrDefault(nameOf(file), file.size()) != file.size()) {
                throw ReadErrors.FAILED_READ_FILE
                        .sub("NO_HINT")
                        .error("%s changed after it was read, and a watched file is read only once.", file.path())
                        .hint(
                                "Write each file under a name that starts with a dot, and rename it when it is complete.");
            }
        }
        return files.stream()
                .filter(file -> file.size() > 0 && !sizesFound.containsKey(nameOf(file)))
                .toList();
    }

    private String nameOf(DataFile file) {
        return path.nameOf(file.path());
    }
}

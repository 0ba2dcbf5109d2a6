package dev.mullion.connector.files;

import dev.mullion.connector.files.location.Found;
import dev.mullion.connector.files.location.RemotePath;
import dev.mullion.formats.InputFile;
import dev.mullion.planner.catalog.Table;
import dev.mullion.time.Micros;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/**
 * A file that a listing found.
 *
 * @param folders the names of the folders between the table's path and the file
 */
record DataFile(Path path, long size, Instant modified, List<String> folders) {
    DataFile below(List<String> otherFolders) {
        return new DataFile(path, size, modified, otherFolders);
    }

    InputFile input() {
        return Found.input(path, size);
    }

    URI uri() {
        return path.toAbsolutePath().toUri();
    }

    /** The values of {@link Table#FILE_METADATA}. Names are escaped as in a URI, as Spark has them. */
    List<Object> metadata() {
        String escaped = RemotePath.isRemote(path) ? uri().toString() : "file:" + uri().getRawPath();
        long micros = modified.toEpochMilli() * Micros.PER_MILLISECOND;
        return List.of(escaped, escaped.substring(escaped.lastIndexOf('/') + 1), size, 0L, size, micros);
    }

    String name() {
        return String.valueOf(path.getFileName());
    }
}

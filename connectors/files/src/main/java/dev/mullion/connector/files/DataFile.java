package dev.mullion.connector.files;

import dev.mullion.formats.InputFile;
import dev.mullion.formats.LocalFile;
import dev.mullion.formats.ReadErrors;
import dev.mullion.planner.catalog.Table;
import dev.mullion.time.Micros;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/**
 * A file that a listing found.
 *
 * @param folders the names of the folders between the table's path and the file
 */
record DataFile(Path path, long size, List<String> folders) {
    InputFile input() {
        return LocalFile.of(path);
    }

    Instant modified() {
        try {
            return Files.getLastModifiedTime(path).toInstant();
        } catch (IOException e) {
            throw ReadErrors.of(input(), e);
        }
    }

    URI uri() {
        return path.toAbsolutePath().toUri();
    }

    /** The values of {@link Table#FILE_METADATA}. Names are escaped as in a URI, as Spark has them. */
    List<Object> metadata() {
        String escaped = uri().getRawPath();
        long micros = modified().toEpochMilli() * Micros.PER_MILLISECOND;
        return List.of("file:" + escaped, escaped.substring(escaped.lastIndexOf('/') + 1), size, 0L, size, micros);
    }

    String name() {
        return String.valueOf(path.getFileName());
    }
}

package dev.mullion.connector.files;

import dev.mullion.formats.InputFile;
import dev.mullion.formats.LocalFile;
import java.nio.file.Path;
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

    String name() {
        return String.valueOf(path.getFileName());
    }
}

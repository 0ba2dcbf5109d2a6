package dev.mullion.connector.files.write;

import dev.mullion.connector.files.commit.OutputFile;
import dev.mullion.engine.checkpoint.Folders;
import dev.mullion.engine.sink.WriteId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A hidden file for each query that appends to a folder, with the number of its last write. That write's commit replaces it. */
final class LastWrites {
    private static final String HEAD = "mullion-last-write 1\n";

    private LastWrites() {}

    static Path file(Path folder, WriteId id) {
        return folder.resolve(".mullion-query-" + id.writer());
    }

    /** The caller holds the folder's lock. */
    static boolean holds(Path folder, WriteId id) throws IOException {
        Path file = file(folder, id);
        if (!Files.exists(file)) {
            return false;
        }
        String text = Folders.shortText(file);
        if (!text.matches(HEAD + "\\d{1,18}\n")) {
            throw new IOException(file.getFileName() + " is damaged, or from a later version of Mullion");
        }
        return id.isCommitted(Long.parseLong(text.substring(HEAD.length()).strip()), folder);
    }

    /** Writes the file into the write's own folder, and gives its path. */
    static Path stage(Path staging, WriteId id) throws IOException {
        Path staged = file(staging, id);
        OutputFile.writeText(staged, HEAD + id.number() + "\n");
        return staged;
    }
}

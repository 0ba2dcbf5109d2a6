package dev.mullion.engine.checkpoint;

import dev.mullion.columns.error.Condition;
import java.io.File;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Path;

/** What it takes for a renaming to last. */
public final class Folders {
    private Folders() {}

    /** Makes a folder's list of names survive a power cut. Windows cannot open a folder, and has no need to. */
    public static void sync(Path folder) throws IOException {
        if (File.separatorChar == '/') {
            try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }

    /** Takes a path or a {@code file:} URI. {@code use} starts the sentence that refuses any other place. */
    public static Path local(String location, String use) {
        String path = location.replaceFirst("^file:(//)?", "");
        if (path.matches("(?s)\\p{Alpha}[\\p{Alnum}+.-]+:/.*")) {
            throw Condition.UNSUPPORTED_FEATURE.error("%s local folders only, not in %s.", use, path);
        }
        return Path.of(path);
    }
}

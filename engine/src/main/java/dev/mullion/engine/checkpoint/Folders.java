package dev.mullion.engine.checkpoint;

import dev.mullion.columns.error.Condition;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** What the folders that hold checkpoints, tables and warehouses all need. */
public final class Folders {
    private static final int SHORT_TEXT_BYTES = 256;

    private Folders() {}

    /** Makes a folder's list of names survive a power cut. Windows cannot open a folder, and has no need to. */
    public static void sync(Path folder) throws IOException {
        if (File.separatorChar == '/') {
            try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }

    /** The text of a file that should hold a word or two. Of a longer one it is the start, which is then no such text. */
    public static String shortText(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(SHORT_TEXT_BYTES), StandardCharsets.UTF_8);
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

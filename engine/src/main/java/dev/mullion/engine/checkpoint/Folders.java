package dev.mullion.engine.checkpoint;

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
}

package dev.mullion.connector.files.write;

import dev.mullion.columns.vector.Batch;
import dev.mullion.connector.files.commit.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One writer's files in a folder. Each has a hidden name until it is published, and names sort in the order of writing. */
final class PartFiles {
    private final Path folder;
    private final Encoding encoding;
    private final String prefix = "part-" + Ids.next();
    private final Deque<String> unpublished = new ArrayDeque<>();
    private long count;
    private @Nullable OpenFile open;

    PartFiles(Path folder, Encoding encoding) {
        this.folder = folder;
        this.encoding = encoding;
        Disk.attempt(folder, () -> Disk.makeFolder(folder));
    }

    /** Appends to the open part, or starts one. */
    void write(Batch rows) {
        Disk.attempt(folder, () -> {
            if (open == null) {
                unpublished.add(String.format(Locale.ROOT, "%s-%08d%s", prefix, count++, encoding.extension()));
                open = OpenFile.create(hidden(unpublished.getLast()), encoding);
            }
            open.rows().write(rows);
        });
    }

    /** The size of the open part, or 0 if there is none. */
    long partBytes() {
        return open == null ? 0 : open.rows().size();
    }

    void endPart() {
        if (open != null) {
            Disk.attempt(folder, open::persist);
            open = null;
        }
    }

    /** Makes all parts visible. None is open. */
    void publish() {
        Disk.attempt(folder, () -> {
            for (; !unpublished.isEmpty(); unpublished.remove()) {
                Files.move(hidden(unpublished.element()), folder.resolve(unpublished.element()));
            }
        });
    }

    void discardUnpublished() {
        Disk.attempt(folder, () -> {
            if (open != null) {
                open.file().close();
                open = null;
            }
            while (!unpublished.isEmpty()) {
                Files.deleteIfExists(hidden(unpublished.remove()));
            }
        });
    }

    private Path hidden(String name) {
        return folder.resolve("." + name + ".inprogress");
    }
}

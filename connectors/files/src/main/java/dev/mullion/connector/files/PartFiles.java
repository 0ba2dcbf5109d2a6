package dev.mullion.connector.files;

import dev.mullion.columns.error.Condition;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One writer's files in a folder. Each has a hidden name until it is published, and names sort in the order of writing. */
final class PartFiles {
    static final Condition WRITE_FAILED = new Condition("TASK_WRITE_FAILED", "58030");
    private static final int BUFFER_SIZE = 1 << 16;

    /** A stream and not a channel, which the interrupt that cancels a job would close. */
    private record Open(FileOutputStream file, OutputStream buffered) {}

    private interface Action {
        void run() throws IOException;
    }

    private final Path folder;
    private final String prefix = "part-" + System.currentTimeMillis() + "-" + UUID.randomUUID();
    private final Deque<String> unpublished = new ArrayDeque<>();
    private long count;
    private @Nullable Open open;

    PartFiles(Path folder) {
        this.folder = folder;
        attempt(() -> {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        });
    }

    /** Appends to the open part, or starts one. */
    void write(byte[] bytes, int start, int end) {
        attempt(() -> {
            if (open == null) {
                unpublished.add(String.format(Locale.ROOT, "%s-%08d.csv", prefix, count++));
                FileOutputStream file =
                        new FileOutputStream(hidden(unpublished.getLast()).toFile());
                open = new Open(file, new BufferedOutputStream(file, BUFFER_SIZE));
            }
            open.buffered().write(bytes, start, end - start);
        });
    }

    /** Puts the open part on the disk, so that a crash cannot leave a visible name on missing bytes. */
    void endPart() {
        attempt(() -> {
            if (open != null) {
                open.buffered().flush();
                open.file().getFD().sync();
                open.file().close();
                open = null;
            }
        });
    }

    /** Makes all parts visible. None is open. */
    void publish() {
        attempt(() -> {
            for (; !unpublished.isEmpty(); unpublished.remove()) {
                Files.move(hidden(unpublished.element()), folder.resolve(unpublished.element()));
            }
        });
    }

    void discardUnpublished() {
        attempt(() -> {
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

    private void attempt(Action action) {
        try {
            action.run();
        } catch (IOException e) {
            String cause = switch (e) {
                case FileAlreadyExistsException exists -> "the file " + exists.getFile() + " is in the way";
                case AccessDeniedException denied -> "permission is denied";
                default -> String.valueOf(e.getMessage());
            };
            throw WRITE_FAILED
                    .error("Cannot write to the folder %s: %s.", folder, cause)
                    .causedBy(e);
        }
    }
}

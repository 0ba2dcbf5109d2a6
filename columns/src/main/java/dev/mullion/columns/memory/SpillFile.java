package dev.mullion.columns.memory;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/**
 * A file that only its user may read, and that loses its name as soon as it is open. The system frees it when it is
 * closed or the process dies, so not even a killed process leaves anything behind.
 *
 * <p>It is no channel, because interrupting one reader of a channel closes it for all.
 */
final class SpillFile {
    private final MemoryAccount account;
    private final Path path;
    private final RandomAccessFile file;
    private long length;

    SpillFile(MemoryAccount account) {
        this.account = account;
        try {
            Path folder = Path.of(account.settings.spillFolder());
            path = Files.createTempFile(Files.createDirectories(folder), "mullion-", ".spill");
            try {
                file = new RandomAccessFile(path.toFile(), "rw");
            } finally {
                path.toFile().delete(); // Windows refuses this, and there the file goes when it is closed.
            }
        } catch (IOException | InvalidPathException e) {
            throw failure("created", e);
        }
        account.budget.openFiles.incrementAndGet();
    }

    /** Adds the blocks end to end, and returns the position of the first. */
    synchronized long append(byte[][] blocks) {
        long start = length;
        try {
            file.seek(start);
            for (byte[] block : blocks) {
                file.write(block);
                length += block.length;
            }
        } catch (IOException e) {
            throw failure("written", e);
        }
        account.budget.spilledBytes.addAndGet(length - start);
        account.gauge.spill(length - start);
        return start;
    }

    byte[] read(long position, int count) {
        byte[] bytes = new byte[count];
        try {
            synchronized (this) {
                file.seek(position);
                file.readFully(bytes);
            }
        } catch (IOException e) {
            throw failure("read", e);
        }
        return bytes;
    }

    synchronized void close() {
        account.budget.openFiles.decrementAndGet();
        try {
            file.close();
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw failure("removed", e);
        }
    }

    private MullionException failure(String action, Exception cause) {
        return Condition.SPILL_FAILED
                .error(
                        "Rows that do not fit in memory go to a file in %s, which could not be %s: %s",
                        account.settings.spillFolder(), action, cause.getMessage())
                .hint("Make room there, set %s to another folder, or raise %s."
                        .formatted(Settings.SPILL_FOLDER, Settings.MEMORY_LIMIT))
                .causedBy(cause);
    }
}

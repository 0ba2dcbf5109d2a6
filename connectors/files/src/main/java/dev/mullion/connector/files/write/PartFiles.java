package dev.mullion.connector.files.write;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.connector.files.commit.Disk;
import dev.mullion.connector.files.commit.Ids;
import dev.mullion.connector.files.location.Location;
import dev.mullion.connector.files.location.RemotePath;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One writer's files in a folder. Each has a hidden name until it is published, and names sort in the order of writing. */
final class PartFiles {
    private static final Condition LOST = new Condition("CHECKPOINT_REFUSED.OUTPUT_DAMAGED", "55019");

    /** Every instance but the first has its first key group in the names of its parts. */
    private static final Pattern GROUP = Pattern.compile("-g(\\d{3})-\\d{8}");

    private final Location location;
    private final Settings settings;
    private final Path folder;
    private final Encoding encoding;
    private final String prefix;
    private final boolean isCheckpointed;
    private final String hiddenSuffix;

    /** The last is the open one, if there is any. */
    private final Deque<String> unpublished = new ArrayDeque<>();

    private long count;
    private @Nullable OpenFile open;

    /** @param owner in a job with checkpoints, marks the hidden files so that its next run finds them */
    PartFiles(Location location, Settings settings, Encoding encoding, @Nullable String owner, int keyGroup) {
        prefix = "part-" + Ids.next() + (keyGroup == 0 ? "" : String.format(Locale.ROOT, "-g%03d", keyGroup));
        this.location = location.under(settings);
        this.settings = settings;
        folder = this.location.path();
        this.encoding = encoding;
        isCheckpointed = owner != null;
        hiddenSuffix = isCheckpointed ? "." + owner + ".inprogress" : ".inprogress";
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

    /** Puts all rows on the disk, and gives each unpublished part's path and length. Only plain local lines can stay open. */
    Map<String, Long> persist() {
        if (!(encoding instanceof LineEncoding lines && lines.canBeCut()) || RemotePath.isRemote(folder)) {
            endPart();
        }
        Map<String, Long> lengths = new LinkedHashMap<>();
        Disk.attempt(folder, () -> {
            if (open != null) {
                open.file().sync();
            }
            for (String name : unpublished) {
                lengths.put(folder.toAbsolutePath().resolve(name).toString(), Files.size(hidden(name)));
            }
            if (!lengths.isEmpty()) {
                Disk.sync(folder);
            }
        });
        return lengths;
    }

    /** How many parts have ended in this run. */
    long ended() {
        return open == null ? count : count - 1;
    }

    /** Makes the first {@code ended} parts of this run visible. */
    void publish(long ended) {
        Disk.attempt(folder, () -> {
            long kept = count - ended;
            boolean any = unpublished.size() > kept;
            for (; unpublished.size() > kept; unpublished.remove()) {
                Files.move(hidden(unpublished.element()), folder.resolve(unpublished.element()));
            }
            if (any) {
                Disk.sync(folder);
            }
        });
    }

    /**
     * Publishes a part of an earlier run as a checkpoint knew it. One that is not hidden any more was published. It is
     * looked for here and where it was written, since the folder may have been moved, or the table given another.
     */
    void recover(String path, long length) {
        Path written = location.at(path).under(settings).path();
        String name = String.valueOf(written.getFileName());
        Path hidden = Files.exists(hidden(name)) ? hidden(name) : written.resolveSibling(hiddenName(name));
        if (!Files.exists(hidden)) {
            return;
        }
        Disk.attempt(folder, () -> {
            long found = Files.size(hidden);
            if (found < length || (found > length && RemotePath.isRemote(hidden))) {
                throw LOST.error("%s has %d bytes, and had %d at the checkpoint.", hidden, found, length);
            }
            if (found > length) {
                try (RandomAccessFile file = new RandomAccessFile(hidden.toFile(), "rw")) {
                    file.setLength(length);
                    file.getFD().sync();
                }
            }
            Files.move(hidden, hidden.resolveSibling(name));
            Disk.sync(requireNonNull(hidden.toAbsolutePath().getParent()));
        });
    }

    /** Removes the parts that earlier instances in these key groups began after their last checkpoint. */
    void discardLeftovers(IntPredicate keyGroups) {
        Disk.attempt(folder, () -> {
            for (Path file : Disk.children(folder)) {
                String name = String.valueOf(file.getFileName());
                Matcher group = GROUP.matcher(name);
                if (name.endsWith(hiddenSuffix)
                        && keyGroups.test(group.find() ? Integer.parseInt(group.group(1)) : 0)) {
                    Files.delete(file);
                }
            }
        });
    }

    /** Drops what is unpublished, unless a checkpoint may name it. */
    void close() {
        Disk.attempt(folder, () -> {
            if (open != null) {
                open.file().close();
                open = null;
            }
            while (!isCheckpointed && !unpublished.isEmpty()) {
                Files.deleteIfExists(hidden(unpublished.remove()));
            }
        });
    }

    private Path hidden(String name) {
        return folder.resolve(hiddenName(name));
    }

    private String hiddenName(String name) {
        return "." + name + hiddenSuffix;
    }
}

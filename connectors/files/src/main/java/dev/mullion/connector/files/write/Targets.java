package dev.mullion.connector.files.write;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.connector.files.commit.Disk;
import dev.mullion.connector.files.commit.Journal;
import dev.mullion.connector.files.commit.TableLock;
import dev.mullion.connector.files.location.RemotePath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a write must know of the place that it is to change. */
public final class Targets {
    private static final Condition EXISTS = new Condition("PATH_ALREADY_EXISTS", "42K04");
    private static final Condition OTHER_COLUMNS = new Condition("CONFLICTING_PARTITION_COLUMN_NAMES", "KD009");
    private static final Condition OTHER_FORMAT = new Condition("CONFLICTING_DIRECTORY_STRUCTURES", "KD009");
    private static final Pattern FORMAT = Pattern.compile("\\.(parquet|csv|json)(\\.gz)?$");

    private Targets() {}

    /** Whether the path is taken. A folder that holds only what unfinished writes left is not. */
    static boolean isTaken(Path path) throws IOException {
        if (!Files.exists(path.resolve(TableLock.FILE))) {
            return Files.exists(path);
        }
        return Files.exists(path.resolve(Journal.FILE)) || holdsTable(path);
    }

    static boolean holdsTable(Path folder) throws IOException {
        return Files.exists(folder.resolve(Journal.SUCCESS))
                || firstFile(folder, any -> true).isPresent();
    }

    static MullionException exists(Path path) {
        return EXISTS.error("The path %s exists already.", path).hint("Set the mode to overwrite or append.");
    }

    /** Refuses a folder that plainly holds more than a table. */
    public static void requireReplaceable(Path path) throws IOException {
        if (!Files.exists(path)) {
            return;
        }
        Path folder = path.toRealPath();
        String reason = null;
        if (RemotePath.isRemote(folder) && folder.getParent() == null) {
            reason = "it is the top of its store";
        } else if (folder.toString().matches("hdfs://[^/]*/(tmp|user(/[^/]+)?)")) {
            reason = "it holds the temporary files or the home folder of a user";
        } else if (Path.of("").toRealPath().startsWith(folder)) {
            reason = "it is the working folder or lies above it";
        } else if (holds(folder, System.getProperty("user.home")) || holds(folder, System.getenv("HOME"))) {
            reason = "it is the home folder or lies above it";
        } else if (holds(folder, System.getProperty("java.io.tmpdir"))) {
            reason = "it holds the temporary files of all programs";
        } else if (Files.exists(folder.resolve(".mullion/version"))) {
            reason = "it is a warehouse";
        } else if (Files.exists(folder.resolve(".git"))) {
            reason = "it is a Git repository";
        }
        if (reason != null) {
            throw Condition.UNSUPPORTED_OVERWRITE_PATH
                    .error("An overwrite would delete everything in %s, and %s.", folder, reason)
                    .hint("Give the table a folder of its own.");
        }
    }

    /** The first file that a reader would find, if only those files and folders counted that pass the test. */
    static Optional<Path> firstFile(Path folder, Predicate<Path> counts) throws IOException {
        for (Path child : Disk.children(folder)) {
            if (!Disk.isHidden(child) && counts.test(child)) {
                Optional<Path> found = Files.isDirectory(child) ? firstFile(child, counts) : Optional.of(child);
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    /** Refuses new files beside which an old one could not be read. */
    static void requireSameLayout(Path folder, Path old, List<String> partitionColumns, Encoding encoding) {
        List<String> keys = new ArrayList<>();
        for (Path step : folder.relativize(requireNonNull(old.getParent()))) {
            Optional.ofNullable(PartitionNames.columnOf(step.toString())).ifPresent(keys::add);
        }
        if (!String.join("/", keys).equalsIgnoreCase(String.join("/", partitionColumns))) {
            throw OTHER_COLUMNS
                    .error("%s is partitioned by %s, but this write by %s.", folder, keys, partitionColumns)
                    .hint("Use the same partition columns, or overwrite the whole table.");
        }
        Matcher there = FORMAT.matcher(old.toString());
        // Hive text has no extension of its own, and LOAD DATA keeps whichever a file had.
        boolean isHiveText =
                encoding.extension().isEmpty() || encoding.extension().equals(".gz");
        if (there.find()
                && !(isHiveText && !there.group(1).equals("parquet"))
                && !encoding.extension().contains(there.group(1))) {
            throw OTHER_FORMAT
                    .error("%s holds files of another format, such as %s.", folder, old.getFileName())
                    .hint("Use the same format, or overwrite the whole table.");
        }
    }

    private static boolean holds(Path folder, @Nullable String other) throws IOException {
        return other != null
                && Files.exists(Path.of(other))
                && Path.of(other).toRealPath().startsWith(folder);
    }
}

package dev.mullion.connector.files;

import static java.util.Objects.requireNonNull;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Spelling;
import dev.mullion.connector.files.commit.Disk;
import dev.mullion.connector.files.commit.TableLock;
import dev.mullion.connector.files.location.Found;
import dev.mullion.connector.files.location.Location;
import dev.mullion.connector.files.location.RemotePath;
import dev.mullion.connector.files.location.Requests;
import dev.mullion.formats.ReadErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The error for a path that names nothing, with the names that come closest. */
final class MissingPath {
    private MissingPath() {}

    static MullionException error(Path path) {
        MullionException error = Glob.isPattern(path.toString())
                ? Location.NOT_FOUND.error("No file matches %s.", path)
                : Location.NOT_FOUND.error("The path %s does not exist.", path);
        try {
            return withNearMiss(error, path);
        } catch (MullionException aboveIsClosed) {
            return error;
        }
    }

    private static MullionException withNearMiss(MullionException error, Path path) {
        Path folder = Listing.startOf(path);
        for (Path step : path) {
            if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
                return error.hint(folder + " is not a folder that can be read.");
            }
            if (!Files.exists(folder.resolve(step))) {
                List<String> names = Listing.children(folder).stream()
                        .map(child -> String.valueOf(child.getFileName()))
                        .toList();
                List<String> closest = Spelling.closest(step.toString(), names);
                return error.hint(
                        closest.isEmpty()
                                ? "The folder " + folder.toAbsolutePath() + " is empty."
                                : "Closest names in " + folder.toAbsolutePath() + ": " + String.join(", ", closest)
                                        + ".");
            }
            folder = folder.resolve(step);
        }
        return error;
    }
}

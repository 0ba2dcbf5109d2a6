package dev.mullion.connector.files;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Spelling;
import dev.mullion.connector.files.location.Location;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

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

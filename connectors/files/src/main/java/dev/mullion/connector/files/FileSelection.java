package dev.mullion.connector.files;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.connector.files.location.Location;
import dev.mullion.connector.files.write.FileTarget;
import dev.mullion.formats.FormatOptions;
import dev.mullion.planner.catalog.TableSpec;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** The options that say which files a table has, whatever their format. */
record FileSelection(FormatOptions options) {
    /** Takes its options out of {@code all}. */
    static FileSelection takenFrom(Map<String, String> all, Settings settings) {
        FormatOptions options = new FormatOptions("file", new HashMap<>(all), settings);
        all.keySet().removeAll(FileTarget.READ_OPTIONS);
        options.allowOnly("ignoreCorruptFiles", "false");
        options.allowOnly("ignoreMissingFiles", "false");
        return new FileSelection(options);
    }

    /** Whether subfolders are read whatever their names, and make no columns. */
    boolean isRecursive() {
        return options.flag("recursiveFileLookup", false);
    }

    /** The files of each path in turn. */
    List<DataFile> list(String paths, Function<Location, List<DataFile>> listing) {
        Predicate<DataFile> wanted = named().and(modified("modifiedBefore", -1)).and(modified("modifiedAfter", 1));
        List<DataFile> files = new ArrayList<>();
        for (String path : paths.split(TableSpec.PATH_SEPARATOR, -1)) {
            if (path.isEmpty()) {
                throw options.invalid("path", "a file, a folder or a pattern", path);
            }
            listing.apply(Location.of(path, options.settings())).stream()
                    .filter(wanted)
                    .map(this::belowBase)
                    .forEachOrdered(files::add);
        }
        return files;
    }

    private Predicate<DataFile> named() {
        String pattern = options.get("pathGlobFilter");
        if (pattern == null) {
            return file -> true;
        }
        List<Predicate<Path>> matchers =
                Glob.alternatives(pattern).stream().map(Glob::matcher).toList();
        return file -> matchers.stream().anyMatch(matcher -> matcher.test(file.path()));
    }

    private Predicate<DataFile> modified(String option, int side) {
        String time = options.get(option);
        if (time == null) {
            return file -> true;
        }
        try {
            Instant bound = LocalDateTime.parse(time.replace(' ', 'T'))
                    .atZone(options.zone().zoneId())
                    .toInstant();
            return file -> Integer.signum(file.modified().compareTo(bound)) == side;
        } catch (DateTimeParseException e) {
            throw options.invalid(option, "a time such as 2024-02-29T13:00:00", time);
        }
    }

    /** The file, with the folders from the option basePath on as those that give it columns. */
    private DataFile belowBase(DataFile file) {
        String written = options.get("basePath");
        if (written == null) {
            return file;
        }
        Path base = Location.named(written).path().toAbsolutePath().normalize();
        Path path = file.path().toAbsolutePath().normalize();
        if (!path.startsWith(base) || path.equals(base)) {
            throw Condition.INVALID_OPTIONS.error("%s does not lie in the basePath %s.", file.path(), written);
        }
        List<String> folders = new ArrayList<>();
        base.relativize(path).forEach(name -> folders.add(name.toString()));
        return file.below(List.copyOf(folders.subList(0, folders.size() - 1)));
    }
}

package dev.mullion.connector.files;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Spelling;
import dev.mullion.connector.files.commit.Disk;
import dev.mullion.connector.files.commit.TableLock;
import dev.mullion.formats.LocalFile;
import dev.mullion.formats.ReadErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Finds the files that a path stands for, in the order of their names. */
final class Listing {
    private static final Condition PATH_NOT_FOUND = new Condition("PATH_NOT_FOUND", "42K03");
    private static final Path HERE = Path.of("");

    private final List<DataFile> files = new ArrayList<>();
    private final List<String> folders = new ArrayList<>();
    private final Set<Path> entered = new HashSet<>();

    private Listing() {}

    /** The file, all files below the folder, or all that the pattern matches and all files below that. */
    static List<DataFile> of(String location) {
        return betweenCommits(location, () -> {
            SortedSet<Path> roots = roots(location);
            if (roots.isEmpty()) {
                throw notFound(pathOf(location));
            }
            return below(roots);
        });
    }

    /** As {@link #of}, but a path that names nothing has no files. */
    static List<DataFile> orNone(String location) {
        return betweenCommits(location, () -> below(roots(location)));
    }

    /** Where a write goes. A pattern that matches something is refused, since no read of it would find the new files. */
    static Path targetOf(String location) {
        Path path = pathOf(location);
        if (!Files.exists(path) && !roots(location).isEmpty()) {
            throw Condition.UNSUPPORTED_FEATURE.error("%s is a pattern, but a write needs one folder.", location);
        }
        return path;
    }

    /** The location taken as it is, never as a pattern. */
    static Path pathOf(String location) {
        return toPath(withoutScheme(location));
    }

    /** A file, a partition or a pattern may be part of a table, whose folder is then the one that commits lock. */
    private static List<DataFile> betweenCommits(String location, Supplier<List<DataFile>> listing) {
        Supplier<List<DataFile>> guarded = listing;
        Path folder = pathOf(location).toAbsolutePath().normalize().getParent();
        for (boolean mayBeInside = true; mayBeInside && folder != null; folder = folder.getParent()) {
            Path outer = folder;
            Supplier<List<DataFile>> inner = guarded;
            guarded = () -> locked(outer, inner);
            String name = String.valueOf(folder.getFileName());
            mayBeInside = name.contains("=") || Glob.isPattern(name);
        }
        return guarded.get();
    }

    private static <T> T locked(Path folder, Supplier<T> listing) {
        try {
            return TableLock.reading(folder, listing);
        } catch (IOException e) {
            throw ReadErrors.of(LocalFile.of(folder), e);
        }
    }

    private static SortedSet<Path> roots(String location) {
        String text = withoutScheme(location);
        Path literal = toPath(text);
        SortedSet<Path> roots = new TreeSet<>();
        if (Files.exists(literal)) {
            roots.add(literal);
        } else if (Glob.isPattern(text)) {
            Glob.alternatives(text).forEach(pattern -> roots.addAll(matches(toPath(pattern))));
        }
        return roots;
    }

    private static List<DataFile> below(SortedSet<Path> roots) {
        Listing listing = new Listing();
        roots.forEach(listing::add);
        return listing.files;
    }

    private void add(Path path) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (attributes.isRegularFile()) {
                files.add(new DataFile(path, attributes.size(), List.copyOf(folders)));
            } else if (attributes.isDirectory()) {
                addFolder(path);
            } else {
                throw new IOException("it is a pipe or a device, not a file");
            }
        } catch (IOException e) {
            // A file that was removed since its folder was listed is no part of the table. A broken link is an error.
            if (!Files.notExists(path, LinkOption.NOFOLLOW_LINKS)) {
                throw ReadErrors.of(LocalFile.of(path), e);
            }
        }
    }

    private void addFolder(Path folder) throws IOException {
        Path real = folder.toRealPath();
        if (!entered.add(real)) {
            throw new IOException("it is a link to a folder that contains it");
        }
        int earlier = files.size();
        files.addAll(TableLock.reading(folder, () -> {
            addChildren(folder);
            List<DataFile> found = List.copyOf(files.subList(earlier, files.size()));
            files.subList(earlier, files.size()).clear();
            return found;
        }));
        entered.remove(real);
    }

    private void addChildren(Path folder) {
        for (Path child : children(folder)) {
            boolean isFolder = Files.isDirectory(child);
            if (isFolder) {
                folders.add(String.valueOf(child.getFileName()));
            }
            add(child);
            if (isFolder) {
                folders.removeLast();
            }
        }
    }

    private static List<Path> matches(Path pattern) {
        List<Path> found = List.of(pattern.isAbsolute() ? pattern.getRoot() : HERE);
        for (Path step : pattern) {
            List<Path> next = new ArrayList<>();
            for (Path folder : found) {
                if (Files.exists(folder.resolve(step))) {
                    next.add(folder.resolve(step));
                } else if (Glob.isPattern(step.toString()) && Files.isDirectory(folder)) {
                    Predicate<Path> matcher = Glob.matcher(step.toString());
                    locked(folder, () -> children(folder)).stream()
                            .filter(matcher)
                            .forEach(next::add);
                }
            }
            found = next;
        }
        return found;
    }

    private static List<Path> children(Path folder) {
        try {
            return Disk.children(folder).stream()
                    .filter(child -> !Disk.isHidden(child))
                    .toList();
        } catch (IOException e) {
            throw ReadErrors.of(LocalFile.of(folder), e);
        } catch (UncheckedIOException e) {
            throw ReadErrors.of(LocalFile.of(folder), new IOException(e.getMessage(), e));
        }
    }

    private static String withoutScheme(String location) {
        if (location.startsWith("file:/")) {
            return location.replaceFirst("^file:/+", "/");
        }
        if (location.matches("(?s)[A-Za-z][A-Za-z0-9+.-]+://.*")) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "Paths that start with %s:// are not supported, only local ones.",
                    location.substring(0, location.indexOf(':')));
        }
        return location;
    }

    private static Path toPath(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw PATH_NOT_FOUND.error("The path %s is not valid: %s.", text, e.getReason());
        }
    }

    private static MullionException notFound(Path path) {
        MullionException error = Glob.isPattern(path.toString())
                ? PATH_NOT_FOUND.error("No file matches %s.", path)
                : PATH_NOT_FOUND.error("The path %s does not exist.", path);
        Path folder = path.isAbsolute() ? path.getRoot() : HERE;
        for (Path step : path) {
            if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
                return error.hint(folder + " is not a folder that can be read.");
            }
            if (!Files.exists(folder.resolve(step))) {
                List<String> names = children(folder).stream()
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

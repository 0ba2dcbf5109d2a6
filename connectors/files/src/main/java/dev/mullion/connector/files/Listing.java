package dev.mullion.connector.files;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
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

/** Finds the files that a path stands for, in the order of their names. */
final class Listing {
    private final List<DataFile> files = new ArrayList<>();
    private final List<String> folders = new ArrayList<>();
    private final Set<Path> entered = new HashSet<>();

    private Listing() {}

    /** The file, all files below the folder, or all that the pattern matches and all files below that. */
    static List<DataFile> of(Location location) {
        return betweenCommits(location, () -> {
            SortedSet<Path> roots = roots(location);
            if (roots.isEmpty()) {
                throw MissingPath.error(location.path());
            }
            return below(roots);
        });
    }

    /** As {@link #of}, but a path that names nothing has no files. */
    static List<DataFile> orNone(Location location) {
        return betweenCommits(location, () -> below(roots(location)));
    }

    /** Where a write goes. A pattern that matches something is refused, since no read of it would find the new files. */
    static Path targetOf(Location location) {
        Path path = location.path();
        // Another writer may make the folder at any moment, so that is asked last.
        if (Glob.isPattern(location.text()) && !roots(location).isEmpty() && !Files.exists(path)) {
            throw Condition.UNSUPPORTED_FEATURE.error("%s is a pattern, but a write needs one folder.", location);
        }
        return path;
    }

    /** A file, a partition or a pattern may be part of a table, whose folder is then the one that commits lock. */
    private static List<DataFile> betweenCommits(Location location, Supplier<List<DataFile>> listing) {
        Supplier<List<DataFile>> guarded = listing;
        Path folder = location.path().toAbsolutePath().normalize().getParent();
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
            throw unreadable(folder, e);
        }
    }

    private static SortedSet<Path> roots(Location location) {
        SortedSet<Path> roots =
                new TreeSet<>(Comparator.comparing(RemotePath::isRemote).thenComparing(Comparator.naturalOrder()));
        if (Files.exists(location.path())) {
            roots.add(location.path());
        } else if (Glob.isPattern(location.text())) {
            Glob.alternatives(location.text())
                    .forEach(
                            pattern -> roots.addAll(matches(location.at(pattern).path())));
        }
        return roots;
    }

    private static List<DataFile> below(SortedSet<Path> roots) {
        boolean areRemote = roots.stream().anyMatch(RemotePath::isRemote);
        return Requests.map(areRemote, List.copyOf(roots), root -> new Listing().filesAt(root)).stream()
                .flatMap(List::stream)
                .toList();
    }

    private List<DataFile> filesAt(Path root) {
        try {
            Found.at(root).ifPresent(this::add);
            return files;
        } catch (IOException e) {
            throw unreadable(root, e);
        }
    }

    private void add(Found found) {
        try {
            if (!found.isFolder()) {
                files.add(new DataFile(found.path(), found.size(), found.modified(), List.copyOf(folders)));
            } else if (found.contents() != null && found.contents().stream().noneMatch(Listing::isLock)) {
                addChildren(found.children(Listing::isVisible));
            } else {
                addFolder(found.path());
            }
        } catch (IOException e) {
            // A folder that was removed since the one above it was listed is no part of the table.
            if (!Files.notExists(found.path(), LinkOption.NOFOLLOW_LINKS)) {
                throw unreadable(found.path(), e);
            }
        }
    }

    private void addFolder(Path folder) throws IOException {
        Path real = folder.toRealPath();
        if (!entered.add(real)) {
            throw new IOException("it is a link to a folder that contains it");
        }
        int earlier = files.size();
        int depth = folders.size();
        try {
            TableLock.reading(folder, () -> {
                // What an earlier try found does not count.
                files.subList(earlier, files.size()).clear();
                folders.subList(depth, folders.size()).clear();
                try {
                    addChildren(Found.in(folder, Listing::isVisible));
                } catch (IOException e) {
                    throw unreadable(folder, e);
                }
                return files;
            });
        } finally {
            entered.remove(real);
        }
    }

    private void addChildren(List<Found> children) {
        for (Found child : children) {
            if (child.isFolder()) {
                folders.add(child.name());
            }
            add(child);
            if (child.isFolder()) {
                folders.removeLast();
            }
        }
    }

    private static boolean isLock(Found found) {
        return found.name().equals(TableLock.FILE);
    }

    private static boolean isVisible(Path path) {
        return !Disk.isHidden(path);
    }

    /** The folders on the way are not looked at, since the keys of a bucket may open only what lies below them. */
    private static List<Path> matches(Path pattern) {
        boolean isRemote = RemotePath.isRemote(pattern);
        List<Path> found = List.of(startOf(pattern));
        for (int depth = 0; depth < pattern.getNameCount(); depth++) {
            String step = pattern.getName(depth).toString();
            boolean isLast = depth == pattern.getNameCount() - 1;
            found = !Glob.isPattern(step) && !isLast
                    ? found.stream().map(folder -> folder.resolve(step)).toList()
                    : Requests.map(isRemote, found, folder -> matches(folder, step)).stream()
                            .flatMap(List::stream)
                            .toList();
        }
        return found;
    }

    private static List<Path> matches(Path folder, String step) {
        if (Files.exists(folder.resolve(step))) {
            return List.of(folder.resolve(step));
        }
        return Glob.isPattern(step) && Files.isDirectory(folder)
                ? locked(folder, () -> children(folder)).stream()
                        .filter(Glob.matcher(step))
                        .toList()
                : List.of();
    }

    static Path startOf(Path path) {
        return path.isAbsolute() ? requireNonNull(path.getRoot()) : Path.of("");
    }

    static List<Path> children(Path folder) {
        try {
            return Disk.children(folder).stream().filter(Listing::isVisible).toList();
        } catch (IOException e) {
            throw unreadable(folder, e);
        } catch (UncheckedIOException e) {
            throw unreadable(folder, new IOException(e.getMessage(), e));
        }
    }

    static MullionException unreadable(Path path, IOException failure) {
        return ReadErrors.of(Found.input(path, 0), failure);
    }
}

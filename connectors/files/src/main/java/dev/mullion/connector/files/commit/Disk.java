package dev.mullion.connector.files.commit;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.connector.files.location.Found;
import dev.mullion.connector.files.location.RemotePath;
import dev.mullion.connector.files.location.Requests;
import dev.mullion.engine.checkpoint.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps on files that a commit is made of. On a local disk, none of them gives way to an interrupt. */
public final class Disk {
    /** Work on files. */
    public interface Action {
        void run() throws IOException;
    }

    private Disk() {}

    /** Runs the action, and reports its failure as one of writing to {@code target}. */
    public static void attempt(Path target, Action action) {
        try {
            action.run();
        } catch (IOException e) {
            throw failure(target, e);
        } catch (UncheckedIOException e) {
            throw failure(target, requireNonNull(e.getCause()));
        } catch (InvalidPathException e) {
            throw failure(target, new IOException("the system allows no name " + e.getInput(), e));
        }
    }

    public static MullionException failure(Path target, IOException e) {
        String cause = switch (e) {
            case FileAlreadyExistsException exists -> "the file " + exists.getFile() + " is in the way";
            case AccessDeniedException denied -> "permission is denied for " + denied.getFile();
            case NoSuchFileException missing -> missing.getFile() + " is not there";
            default -> String.valueOf(e.getMessage());
        };
        return Condition.TASK_WRITE_FAILED
                .error("Cannot write to %s: %s.", target, cause)
                .causedBy(e);
    }

    /** Writers keep their markers and unfinished work under such names. A partition's name may start with _. */
    public static boolean isHidden(Path path) {
        String name = String.valueOf(path.getFileName());
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }

    /** Makes a folder and those above it, unless it is there, perhaps as a link. */
    public static void makeFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    /** As {@link #makeFolder}, for a file to go in. A remote store needs no folder for that. */
    public static void makeRoom(Path folder) throws IOException {
        if (!RemotePath.isRemote(folder)) {
            makeFolder(folder);
        }
    }

    /** Makes a folder's list of names last, if it is still there. A remote store does so before it answers. */
    public static void sync(Path folder) throws IOException {
        if (!RemotePath.isRemote(folder) && Files.isDirectory(folder)) {
            Folders.sync(folder);
        }
    }

    public static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        }
    }

    /** The children that an overwrite removes, which are all but those that commits need. */
    public static List<Path> contents(Path folder) throws IOException {
        return children(folder).stream()
                .filter(child -> !String.valueOf(child.getFileName()).startsWith(".mullion"))
                .toList();
    }

    /** All that lies at or below a path, each folder after its contents. Links are not followed. */
    public static List<Path> tree(Path top) throws IOException {
        if (RemotePath.isRemote(top)) {
            Optional<Found> found = Found.at(top);
            return found.isEmpty()
                    ? List.of()
                    : found.get().tree().stream().map(Found::path).toList();
        }
        if (!Files.exists(top, NOFOLLOW_LINKS)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(top)) {
            return paths.toList().reversed();
        }
    }

    /** As {@link #tree}, for several paths in one place. */
    public static List<Path> trees(List<Path> tops) throws IOException {
        Map<Path, List<Path>> found = new ConcurrentHashMap<>();
        if (!tops.isEmpty()) {
            Requests.forEach(tops.getFirst(), tops, top -> found.put(top, tree(top)));
        }
        return tops.stream()
                .flatMap(top -> requireNonNull(found.get(top)).stream())
                .toList();
    }

    /** Removes files, and the folders among them that are then empty. {@code check} comes before each. */
    static void removeAll(Path top, List<Path> paths, Action check) throws IOException {
        TreeMap<Integer, List<Path>> byDepth =
                paths.stream().collect(Collectors.groupingBy(Path::getNameCount, TreeMap::new, Collectors.toList()));
        for (List<Path> level : byDepth.reversed().values()) {
            Requests.forEach(top, level, path -> {
                check.run();
                removeUnlessFilled(path);
            });
        }
    }

    /** Removes a file or a link, or a folder if it is empty. */
    public static void removeUnlessFilled(Path path) throws IOException {
        try {
            Files.deleteIfExists(path);
        } catch (DirectoryNotEmptyException filled) {
            // It holds files that stay.
        }
    }
}

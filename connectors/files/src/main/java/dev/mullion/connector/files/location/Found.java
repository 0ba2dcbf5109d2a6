package dev.mullion.connector.files.location;

import static java.util.Objects.requireNonNull;

import dev.mullion.formats.InputFile;
import dev.mullion.formats.LocalFile;
import dev.mullion.formats.ReadErrors;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A file or a folder, with what its listing told of it, so that a remote store is not asked again for each.
 *
 * @param contents a folder's children, if the same listing gave them
 */
public record Found(
        Path path,
        boolean isFolder,
        long size,
        Instant modified,
        @Nullable List<Found> contents) {
    /** Empty if nothing has the name, or has it any longer. A broken link is an error. */
    public static Optional<Found> at(Path path) throws IOException {
        if (path instanceof RemotePath remote) {
            return remote.find().map(entry -> of(path, entry));
        }
        try {
            BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class);
            if (found.isOther()) {
                throw new IOException("it is a pipe or a device, not a file");
            }
            return Optional.of(new Found(
                    path,
                    found.isDirectory(),
                    found.size(),
                    found.lastModifiedTime().toInstant(),
                    null));
        } catch (IOException e) {
            if (Files.notExists(path, LinkOption.NOFOLLOW_LINKS)) {
                return Optional.empty();
            }
            throw ReadErrors.of(LocalFile.of(path), e);
        }
    }

    /** The wanted children of a folder, in the order of their names. */
    public static List<Found> in(Path folder, Predicate<Path> wanted) throws IOException {
        List<Found> children = new ArrayList<>();
        if (folder instanceof RemotePath remote) {
            children.addAll(inRemote(remote));
        } else {
            try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder, wanted::test)) {
                for (Path path : paths) {
                    at(path).ifPresent(children::add);
                }
            }
        }
        return sorted(children, wanted);
    }

    public static InputFile input(Path file, long size) {
        return RemotePath.isRemote(file) ? new RemoteFile(Location.of(file), size) : LocalFile.of(file);
    }

    public List<Found> children(Predicate<Path> wanted) throws IOException {
        return contents == null ? in(path, wanted) : sorted(contents, wanted);
    }

    public String name() {
        return String.valueOf(path.getFileName());
    }

    /** This and all below it, each folder after its contents. */
    public List<Found> tree() throws IOException {
        List<Found> all = new ArrayList<>();
        for (Found child : isFolder ? children(any -> true) : List.<Found>of()) {
            all.addAll(child.tree());
        }
        all.add(this);
        return all;
    }

    private static List<Found> inRemote(RemotePath folder) throws IOException {
        try {
            return folder.getFileSystem().isObjectStore()
                    ? nested(folder, folder.store().descendants(folder.inStore()))
                    : folder.store().children(folder.inStore()).stream()
                            .map(entry -> of(folder.resolve(entry.path()), entry))
                            .toList();
        } catch (NoSuchFileException removed) {
            return List.of();
        }
    }

    /** Makes the folders that an object store's names imply. */
    private static List<Found> nested(Path top, List<RemoteStore.Entry> entries) {
        Map<Path, List<Found>> contents = new HashMap<>(Map.of(top, new ArrayList<>()));
        for (RemoteStore.Entry entry : entries) {
            Path path = top.resolve(entry.path());
            if (path.getNameCount() > top.getNameCount() && path.startsWith(top)) {
                contentsOf(entry.isFolder() ? path : requireNonNull(path.getParent()), contents)
                        .addAll(entry.isFolder() ? List.of() : List.of(of(path, entry)));
            }
        }
        return contentsOf(top, contents);
    }

    private static List<Found> contentsOf(Path folder, Map<Path, List<Found>> known) {
        List<Found> contents = known.get(folder);
        if (contents == null) {
            contents = new ArrayList<>();
            known.put(folder, contents);
            contentsOf(requireNonNull(folder.getParent()), known)
                    .add(new Found(folder, true, 0, Instant.EPOCH, contents));
        }
        return contents;
    }

    private static Found of(Path path, RemoteStore.Entry entry) {
        return new Found(path, entry.isFolder(), entry.size(), Instant.ofEpochMilli(entry.modifiedMillis()), null);
    }

    private static List<Found> sorted(List<Found> all, Predicate<Path> wanted) {
        return all.stream()
                .filter(found -> wanted.test(found.path))
                .sorted(Comparator.comparing(Found::path))
                .toList();
    }
}

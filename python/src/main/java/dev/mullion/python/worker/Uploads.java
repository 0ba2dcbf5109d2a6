package dev.mullion.python.worker;

import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The modules, files and archives that a session's workers can use. Serialized, it holds the files themselves, because a
 * job may run on another machine.
 */
public final class Uploads implements Serializable {
    private static final long serialVersionUID = 1;
    private static final List<String> KINDS = List.of("pyfiles", "archives", "files");

    /** Tells apart what a worker would set up differently. A plain file is simply there when it is opened. */
    private final String version;

    private final transient @Nullable Path folder;
    private transient Map<String, byte[]> carried = Map.of();

    /** What lies now in the folders {@code pyfiles}, {@code archives} and {@code files} of {@code folder}. */
    public Uploads(Path folder) {
        this.folder = folder;
        version = files(folder).stream()
                .map(file -> file.startsWith(folder.resolve("files"))
                        ? "files"
                        : file + " " + file.toFile().lastModified())
                .distinct()
                .collect(Collectors.joining("\n"));
    }

    private static List<Path> files(Path folder) {
        return KINDS.stream()
                .flatMap(kind -> Stream.ofNullable(folder.resolve(kind).toFile().listFiles(File::isFile)))
                .flatMap(Stream::of)
                .map(File::toPath)
                .sorted()
                .toList();
    }

    /** The folder that has the files. In another process they are first written to {@code spare}. */
    Path place(Path spare) throws IOException {
        for (Map.Entry<String, byte[]> file : carried.entrySet()) {
            Path path = spare.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.write(path, file.getValue());
        }
        return folder == null ? spare : folder;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        Map<String, byte[]> contents = new HashMap<>(carried);
        if (folder != null) {
            for (Path file : files(folder)) {
                contents.put(folder.relativize(file).toString(), Files.readAllBytes(file));
            }
        }
        out.writeObject(contents);
    }

    @SuppressWarnings("unchecked") // It is what writeObject wrote.
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        carried = (Map<String, byte[]>) in.readObject();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Uploads uploads && version.equals(uploads.version);
    }

    @Override
    public int hashCode() {
        return version.hashCode();
    }
}

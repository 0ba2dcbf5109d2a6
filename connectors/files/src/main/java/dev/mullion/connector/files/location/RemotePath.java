package dev.mullion.connector.files.location;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A path in HDFS or S3. There are no links, so an absolute one is always normalized. */
public final class RemotePath implements Path {
    private final RemoteFileSystem system;
    private final boolean isAbsolute;
    private final List<String> names;

    private RemotePath(RemoteFileSystem system, boolean isAbsolute, List<String> names) {
        this.system = system;
        this.isAbsolute = isAbsolute;
        this.names = names;
    }

    public static boolean isRemote(Path path) {
        return path instanceof RemotePath;
    }

    public static boolean isInObjectStore(Path path) {
        return path instanceof RemotePath remote && remote.system.isObjectStore();
    }

    static RemotePath parse(RemoteFileSystem system, String text) {
        boolean isAbsolute = text.startsWith("/");
        List<String> names = new ArrayList<>();
        for (String name : text.split("/")) {
            if (isAbsolute && name.equals("..")) {
                names.subList(Math.max(0, names.size() - 1), names.size()).clear();
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return new RemotePath(system, isAbsolute, List.copyOf(names));
    }

    public RemoteStore.Upload create() throws IOException {
        return store().create(inStore());
    }

    public Optional<RemoteStore.Entry> find() throws IOException {
        return store().find(inStore());
    }

    RemoteStore store() {
        return system.store();
    }

    /** Without the scheme and the authority. */
    String inStore() {
        return (isAbsolute ? "/" : "") + String.join("/", names);
    }

    @Override
    public RemoteFileSystem getFileSystem() {
        return system;
    }

    @Override
    public boolean isAbsolute() {
        return isAbsolute;
    }

    @Override
    public @Nullable Path getRoot() {
        return isAbsolute ? new RemotePath(system, true, List.of()) : null;
    }

    @Override
    public @Nullable Path getFileName() {
        return names.isEmpty() ? null : getName(names.size() - 1);
    }

    @Override
    public @Nullable Path getParent() {
        return names.size() > (isAbsolute ? 0 : 1)
                ? new RemotePath(system, isAbsolute, names.subList(0, names.size() - 1))
                : null;
    }

    @Override
    public int getNameCount() {
        return names.size();
    }

    @Override
    public Path getName(int index) {
        return subpath(index, index + 1);
    }

    @Override
    public Path subpath(int from, int to) {
        return new RemotePath(system, false, names.subList(from, to));
    }

    @Override
    public boolean startsWith(Path other) {
        return other instanceof RemotePath start
                && start.names.size() <= names.size()
                && start.equals(new RemotePath(system, isAbsolute, names.subList(0, start.names.size())));
    }

    @Override
    public boolean endsWith(Path other) {
        int extra = names.size() - other.getNameCount();
        return other.isAbsolute() ? equals(other) : extra >= 0 && other.equals(subpath(extra, names.size()));
    }

    @Override
    public Path normalize() {
        return this;
    }

    @Override
    public Path resolve(Path other) {
        return other.isAbsolute() || (!isAbsolute && names.isEmpty()) ? other : parse(system, inStore() + "/" + other);
    }

    @Override
    public Path relativize(Path inner) {
        if (!inner.startsWith(this)) {
            throw new IllegalArgumentException(inner + " does not lie in " + this);
        }
        return inner.subpath(names.size(), inner.getNameCount());
    }

    @Override
    public URI toUri() {
        try {
            return URI.create(system + new URI(null, null, inStore(), null).toASCIIString());
        } catch (URISyntaxException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    @Override
    public Path toAbsolutePath() {
        return isAbsolute ? this : parse(system, "/" + inStore());
    }

    @Override
    public Path toRealPath(LinkOption... options) {
        return toAbsolutePath();
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int compareTo(Path other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RemotePath path
                && isAbsolute == path.isAbsolute
                && names.equals(path.names)
                && (system == path.system || system.identity().equals(path.system.identity()));
    }

    @Override
    public int hashCode() {
        return names.hashCode();
    }

    @Override
    public String toString() {
        return isAbsolute ? system + inStore() : inStore();
    }
}

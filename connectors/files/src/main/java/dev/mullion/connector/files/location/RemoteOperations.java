package dev.mullion.connector.files.location;

import static java.util.Objects.requireNonNull;

import dev.mullion.formats.lines.StoredBytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@link Files} does with a {@link RemotePath}. Files are streams, and are always written or moved over others. */
final class RemoteOperations extends FileSystemProvider {
    static final RemoteOperations INSTANCE = new RemoteOperations();

    private record Attributes(RemoteStore.Entry entry) implements BasicFileAttributes {
        @Override
        public FileTime lastModifiedTime() {
            return FileTime.fromMillis(entry.modifiedMillis());
        }

        @Override
        public FileTime lastAccessTime() {
            return lastModifiedTime();
        }

        @Override
        public FileTime creationTime() {
            return lastModifiedTime();
        }

        @Override
        public boolean isRegularFile() {
            return !entry.isFolder();
        }

        @Override
        public boolean isDirectory() {
            return entry.isFolder();
        }

        @Override
        public boolean isSymbolicLink() {
            return false;
        }

        @Override
        public boolean isOther() {
            return false;
        }

        @Override
        public long size() {
            return entry.size();
        }

        @Override
        public Object fileKey() {
            return entry.path();
        }
    }

    private RemoteOperations() {}

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        return type.cast(new Attributes(existing(path)));
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        if (existing(path).isFolder() && List.of(modes).contains(AccessMode.WRITE)) {
            store(path).requireWritable(inStore(path));
        }
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        List<Path> children = new ArrayList<>();
        for (RemoteStore.Entry entry : store(folder).children(inStore(folder))) {
            Path child = folder.resolve(entry.path());
            if (filter.accept(child)) {
                children.add(child);
            }
        }
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return children.iterator();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public InputStream newInputStream(Path path, OpenOption... options) throws IOException {
        return new StoredBytes(Found.input(path, existing(path).size()), 0);
    }

    @Override
    public OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
        return store(path).create(inStore(path)).stream();
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
        store(folder).makeFolder(inStore(folder));
    }

    @Override
    public void delete(Path path) throws IOException {
        if (!store(path).delete(inStore(path))) {
            throw new NoSuchFileException(path.toString());
        }
    }

    @Override
    public void move(Path from, Path to, CopyOption... options) throws IOException {
        if (!to.startsWith(requireNonNull(from.getRoot()))) {
            throw new IOException(from + " and " + to + " lie in different stores");
        }
        store(from).move(inStore(from), inStore(to));
    }

    @Override
    public boolean isSameFile(Path one, Path other) {
        return one.equals(other);
    }

    @Override
    public boolean isHidden(Path path) {
        return false;
    }

    @Override
    public <V extends FileAttributeView> @Nullable V getFileAttributeView(
            Path path, Class<V> type, LinkOption... options) {
        return null;
    }

    @Override
    public String getScheme() {
        return "mullion-remote";
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Path getPath(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void copy(Path from, Path to, CopyOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileStore getFileStore(Path path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setAttribute(Path path, String attribute, Object value, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    private static RemoteStore.Entry existing(Path path) throws IOException {
        return ((RemotePath) path).find().orElseThrow(() -> new NoSuchFileException(path.toString()));
    }

    private static RemoteStore store(Path path) {
        return ((RemotePath) path).store();
    }

    private static String inStore(Path path) {
        return ((RemotePath) path).inStore();
    }
}

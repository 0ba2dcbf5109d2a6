package dev.mullion.connector.files.location;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One HDFS or one bucket under one session's settings. It connects on first use. */
public final class RemoteFileSystem extends FileSystem {
    private final String scheme;
    private final String authority;
    private final @Nullable Access access;
    private volatile @Nullable RemoteStore store;

    private RemoteFileSystem(String scheme, String authority, @Nullable Access access) {
        this.scheme = scheme;
        this.authority = authority;
        this.access = access;
    }

    static RemoteFileSystem of(String scheme, String authority, @Nullable Access access) {
        if (!Set.of("hdfs", "s3a", "s3").contains(scheme)) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "Paths that start with %s:// are not supported, only local ones, hdfs://, s3a:// and s3://.",
                    scheme);
        }
        // Neither message repeats the text, which may hold a key.
        if (scheme.equals("hdfs") && !authority.matches("(([\\w.-]+|\\[[\\p{XDigit}:]+\\])(:\\d{1,5})?)?")) {
            throw Location.NOT_FOUND.error("A path in HDFS has the form hdfs://host:port/folder or hdfs:///folder.");
        }
        if (!scheme.equals("hdfs") && !authority.matches("[\\w.-]+")) {
            throw Location.NOT_FOUND
                    .error("A path in S3 has the form %s://bucket/folder.", scheme)
                    .hint("The server and the keys go in the settings spark.hadoop.fs.s3a.*.");
        }
        return new RemoteFileSystem(scheme, authority, access);
    }

    /** Whether its folders are only the starts of names, so that a folder cannot be renamed at once. */
    public boolean isObjectStore() {
        return !scheme.equals("hdfs");
    }

    /** For how long a process that is no longer heard of counts as alive. */
    public long leaseMillis() {
        return requireNonNull(access).leaseMillis();
    }

    RemoteStore store() {
        RemoteStore connected = store;
        if (connected == null) {
            connected = requireNonNull(access, "the path came without settings").connect(scheme, identity());
            store = connected;
        }
        return connected;
    }

    @Nullable
    Access access() {
        return access;
    }

    /** The same for both spellings of a bucket. */
    String identity() {
        return (isObjectStore() ? "s3a" : scheme) + "://" + authority;
    }

    @Override
    public String toString() {
        return scheme + "://" + authority;
    }

    @Override
    public RemotePath getPath(String first, String... more) {
        return RemotePath.parse(this, more.length == 0 ? first : first + "/" + String.join("/", more));
    }

    @Override
    public FileSystemProvider provider() {
        return RemoteOperations.INSTANCE;
    }

    @Override
    public void close() {}

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public String getSeparator() {
        return "/";
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return List.of(getPath("/"));
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        return List.of();
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return Set.of("basic");
    }

    @Override
    public PathMatcher getPathMatcher(String pattern) {
        throw new UnsupportedOperationException();
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        throw new UnsupportedOperationException();
    }

    @Override
    public WatchService newWatchService() {
        throw new UnsupportedOperationException();
    }
}

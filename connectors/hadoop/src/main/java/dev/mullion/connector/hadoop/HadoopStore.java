package dev.mullion.connector.hadoop;

import dev.mullion.columns.error.Condition;
import dev.mullion.connector.files.location.RemoteStore;
import dev.mullion.formats.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Options.OpenFileOptions;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.util.functional.FutureIO;
import org.jspecify.annotations.Nullable;

/** One HDFS or one bucket, behind Hadoop's client for it. */
final class HadoopStore implements RemoteStore {
    private static final Cleaner CLEANER = Cleaner.create();

    private final String root;
    private final Map<String, String> settings;
    private final Failures failures;
    private @Nullable FileSystem client;

    /** A use of Hadoop's classes. */
    interface Call<T> {
        T run() throws IOException;
    }

    /** One that gives nothing. */
    interface Step {
        void run() throws IOException;
    }

    HadoopStore(String root, Map<String, String> settings) {
        this.root = root;
        this.settings = settings;
        failures = new Failures(root, settings);
    }

    @Override
    public Optional<Entry> find(String path) throws IOException {
        try {
            return Optional.of(call(path, () -> entry(client().getFileStatus(at(path)))));
        } catch (NoSuchFileException missing) {
            return Optional.empty();
        }
    }

    @Override
    public List<Entry> children(String folder) throws IOException {
        return call(folder, () -> entries(client().listStatusIterator(at(folder))));
    }

    @Override
    public List<Entry> descendants(String folder) throws IOException {
        return call(folder, () -> entries(((S3AFileSystem) client()).listFilesAndEmptyDirectories(at(folder), true)));
    }

    /** With the size at hand, S3A opens a file without a request. */
    @Override
    public InputFile.Reader open(String path, long size, boolean inOrder) throws IOException {
        FSDataInputStream in = call(
                path,
                () -> FutureIO.awaitFuture(client().openFile(at(path))
                        .optLong(OpenFileOptions.FS_OPTION_OPENFILE_LENGTH, size)
                        .opt(OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY, inOrder ? "sequential" : "random")
                        .build()));
        return new InputFile.Reader() {
            @Override
            public void readFully(long position, byte[] target, int offset, int length) throws IOException {
                run(path, () -> {
                    if (inOrder) {
                        in.seek(position);
                        in.readFully(target, offset, length);
                    } else {
                        in.readFully(position, target, offset, length);
                    }
                });
            }

            @Override
            public void close() throws IOException {
                run(path, in::close);
            }
        };
    }

    @Override
    public Upload create(String path) throws IOException {
        FSDataOutputStream out = call(path, () -> client().create(at(path), true));
        return new HadoopUpload(this, path, out);
    }

    @Override
    public void makeFolder(String path) throws IOException {
        run(path, () -> require(client().mkdirs(at(path)), "the folder " + path + " was not made"));
    }

    @Override
    public void requireWritable(String folder) throws IOException {
        run(folder, () -> client().access(at(folder), FsAction.WRITE));
    }

    @Override
    public boolean delete(String path) throws IOException {
        return call(path, () -> client().delete(at(path), false));
    }

    @Override
    public void move(String from, String to) throws IOException {
        run(to, () -> {
            if (client() instanceof DistributedFileSystem hdfs) {
                hdfs.rename(at(from), at(to), Options.Rename.OVERWRITE);
                return;
            }
            try {
                require(client().rename(at(from), at(to)), from + " was not renamed");
            } catch (FileAlreadyExistsException taken) {
                writeOver(from, to);
            }
        });
    }

    /**
     * Runs a call and words its failure. Hadoop finds its parts through the thread's class loader. An earlier interrupt
     * is put aside, so that a job that was cancelled can still clean up.
     */
    <T> T call(String path, Call<T> call) throws IOException {
        Thread thread = Thread.currentThread();
        ClassLoader outer = thread.getContextClassLoader();
        boolean wasInterrupted = Thread.interrupted();
        thread.setContextClassLoader(HadoopStore.class.getClassLoader());
        try {
            return call.run();
        } catch (IOException | RuntimeException failure) {
            throw failures.translate(path, failure);
        } catch (NoClassDefFoundError missing) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("The settings for %s need the class %s, which is not installed.", root, missing.getMessage())
                    .causedBy(missing);
        } finally {
            thread.setContextClassLoader(outer);
            if (wasInterrupted) {
                thread.interrupt();
            }
            Reference.reachabilityFence(this);
        }
    }

    void run(String path, Step step) throws IOException {
        call(path, () -> {
            step.run();
            return path;
        });
    }

    /** S3A renames onto no file, and removing that one first could lose it. An upload replaces it in one step. */
    private void writeOver(String from, String to) throws IOException {
        Upload upload = create(to);
        try (InputStream in = client().open(at(from))) {
            in.transferTo(upload.stream());
            upload.stream().close();
        } finally {
            upload.abort();
        }
        client().delete(at(from), false);
    }

    /** It is made here and not by {@link FileSystem#get}, whose cache would share one session's keys with the others. */
    private synchronized FileSystem client() throws IOException {
        if (client == null) {
            Configuration configuration = HadoopSettings.configuration(settings);
            URI uri = root.equals("hdfs://") ? FileSystem.getDefaultUri(configuration) : URI.create(root);
            if (!root.startsWith(uri.getScheme() + ":")) {
                throw Condition.INVALID_CONF_VALUE
                        .error("A path that starts with hdfs:/// names no server, and fs.defaultFS names no HDFS.")
                        .hint("Write hdfs://host:port/, or set HADOOP_CONF_DIR or spark.hadoop.fs.defaultFS.");
            }
            FileSystem opened = root.startsWith("hdfs:") ? new DistributedFileSystem() : new S3AFileSystem();
            opened.initialize(uri, configuration);
            CLEANER.register(this, () -> IOUtils.closeStream(opened));
            client = opened;
        }
        return client;
    }

    /** In parts, so that a colon or a percent sign in a name stays text. */
    private Path at(String path) throws IOException {
        URI uri = client().getUri();
        return new Path(uri.getScheme(), uri.getAuthority(), path);
    }

    private static List<Entry> entries(RemoteIterator<? extends FileStatus> listing) throws IOException {
        List<Entry> entries = new ArrayList<>();
        while (listing.hasNext()) {
            entries.add(entry(listing.next()));
        }
        return entries;
    }

    private static Entry entry(FileStatus status) {
        return new Entry(
                status.getPath().toUri().getPath(),
                status.isDirectory(),
                status.getLen(),
                status.getModificationTime(),
                status.getModificationTime() + (status instanceof EtagSource tagged ? " " + tagged.getEtag() : ""));
    }

    private static void require(boolean succeeded, String otherwise) throws IOException {
        if (!succeeded) {
            throw new IOException(otherwise);
        }
    }
}

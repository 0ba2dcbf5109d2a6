package dev.mullion.connector.files.location;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.formats.InputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One HDFS or one bucket, for any number of threads. Paths start with a slash. What concerns one name is an {@link
 * IOException}. A store that is down or refuses is an unchecked {@link #FAILED}, so that it is never taken for a
 * missing file.
 */
public interface RemoteStore {
    Condition FAILED = new Condition("STORAGE_ERROR", "58030");
    Condition DENIED = FAILED.sub("ACCESS_DENIED");

    /** Is found in the plugin {@code hadoop}. */
    interface Provider {
        /** All that another process needs of the session and of this process's environment. */
        Map<String, String> settingsOf(Settings session);

        /** The store at a root such as {@code s3a://bucket}. */
        RemoteStore connect(String root, Map<String, String> settings);
    }

    /**
     * A file or a folder.
     *
     * @param modifiedMillis by the store's clock
     * @param version differs after a file is written with other bytes
     */
    record Entry(String path, boolean isFolder, long size, long modifiedMillis, String version) {}

    /** A file that is being written. It lasts once its stream is closed. */
    interface Upload {
        OutputStream stream();

        /** Gives up, unless the stream is closed. A part of the file may remain. */
        void abort() throws IOException;
    }

    Optional<Entry> find(String path) throws IOException;

    List<Entry> children(String folder) throws IOException;

    /** All files at any depth, and the empty folders. Only object stores are asked, where that is one listing. */
    List<Entry> descendants(String folder) throws IOException;

    /** With {@code inOrder}, reads mostly start where the one before ended, and share one request. */
    InputFile.Reader open(String path, long size, boolean inOrder) throws IOException;

    /** Replaces any file of that name, and makes the folders above it. */
    Upload create(String path) throws IOException;

    /** Also makes the folders above it. */
    void makeFolder(String path) throws IOException;

    /** Fails if the store can tell that the folder may not be changed. */
    void requireWritable(String folder) throws IOException;

    /** Removes a file or an empty folder, and says whether it was there. */
    boolean delete(String path) throws IOException;

    /** Moves a file in the place of any other. The target appears whole, but the source may outlast a failure. */
    void move(String from, String to) throws IOException;
}

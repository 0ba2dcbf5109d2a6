package dev.mullion.connector.files.location;

import dev.mullion.formats.InputFile;
import java.io.IOException;
import java.io.Reader;

/** A file in HDFS or S3, with the length that its listing gave. */
record RemoteFile(Location location, long length) implements InputFile {
    @Override
    public String name() {
        return location.text();
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public Reader open() {
        RemotePath path = (RemotePath) location.path();
        return new RangeReader(() -> path.store().open(path.inStore(), length, false));
    }

    @Override
    public Reader openInOrder() throws IOException {
        RemotePath path = (RemotePath) location.path();
        return path.store().open(path.inStore(), length, true);
    }
}

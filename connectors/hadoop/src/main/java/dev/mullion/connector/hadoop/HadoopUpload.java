package dev.mullion.connector.hadoop;

import dev.mullion.connector.files.location.RemoteStore;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.StreamCapabilities;

/** A file on its way into a store. */
final class HadoopUpload extends OutputStream implements RemoteStore.Upload {
    private final HadoopStore store;
    private final String path;
    private final FSDataOutputStream out;
    private boolean hasEnded;

    HadoopUpload(HadoopStore store, String path, FSDataOutputStream out) {
        this.store = store;
        this.path = path;
        this.out = out;
    }

    @Override
    public OutputStream stream() {
        return this;
    }

    @Override
    public void write(int value) throws IOException {
        store.run(path, () -> out.write(value));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        store.run(path, () -> out.write(bytes, offset, length));
    }

    @Override
    public void close() throws IOException {
        end(out::close);
    }

    /** HDFS cannot take a file back, and has to be told that nobody writes it any more. */
    @Override
    public void abort() throws IOException {
        end(out.hasCapability(StreamCapabilities.ABORTABLE_STREAM) ? out::abort : out::close);
    }

    private void end(HadoopStore.Step step) throws IOException {
        if (!hasEnded) {
            hasEnded = true;
            store.run(path, step);
        }
    }
}

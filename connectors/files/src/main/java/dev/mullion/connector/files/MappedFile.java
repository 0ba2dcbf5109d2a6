package dev.mullion.connector.files;

import dev.mullion.formats.InputFile;
import dev.mullion.formats.LocalFile;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** A large local file that is read from front to back. Copying from a mapping costs far less than a system call does. */
record MappedFile(LocalFile file) implements InputFile {
    private static final int MAPPED_AT_ONCE = 16 << 20;

    /** Below this, reading is cheaper than setting up a mapping. */
    private static final int MIN_SIZE = 4 << 20;

    /** Windows cannot delete or replace a file until its mappings have been garbage collected. */
    static InputFile ifWorthwhile(DataFile data) {
        LocalFile file = LocalFile.of(data.path());
        return data.size() >= MIN_SIZE && File.separatorChar == '/' ? new MappedFile(file) : file;
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public long length() throws IOException {
        return file.length();
    }

    @Override
    public Reader open() throws IOException {
        return new MappedReader(FileChannel.open(Path.of(name())));
    }

    private static final class MappedReader implements Reader {
        private final FileChannel channel;
        private ByteBuffer mapping = ByteBuffer.allocate(0);
        private long start;

        MappedReader(FileChannel channel) {
            this.channel = channel;
        }

        @Override
        public void readFully(long position, byte[] target, int offset, int length) throws IOException {
            // Asked each time, because touching a mapping beyond the end of a file that has shrunk is an InternalError.
            long available = channel.size() - position;
            if (length > available) {
                throw new EOFException();
            }
            if (position < start || position + length > start + mapping.limit()) {
                start = position;
                mapping = channel.map(
                        FileChannel.MapMode.READ_ONLY, start, Math.min(available, Math.max(length, MAPPED_AT_ONCE)));
            }
            mapping.get((int) (position - start), target, offset, length);
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}

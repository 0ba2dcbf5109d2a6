package dev.mullion.formats;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file on this machine.
 *
 * @param name the path as it was written
 * @param path absolute, so that it holds in a process with another working folder
 */
public record LocalFile(String name, String path) implements InputFile {
    /** Below this, reading is cheaper than setting up a mapping. */
    private static final int MIN_MAPPED_SIZE = 4 << 20;

    public static LocalFile of(Path path) {
        return new LocalFile(path.toString(), path.toAbsolutePath().toString());
    }

    @Override
    public long length() throws IOException {
        return Files.size(Path.of(path));
    }

    @Override
    public Reader open() throws IOException {
        return new ChannelReader(FileChannel.open(Path.of(path)));
    }

    /**
     * Copying from a mapping costs far less than a system call does. But Windows cannot delete or replace a file until
     * its mappings have been garbage collected.
     */
    @Override
    public Reader openInOrder() throws IOException {
        boolean maps = length() >= MIN_MAPPED_SIZE && File.separatorChar == '/';
        return maps ? new MappedReader(FileChannel.open(Path.of(path))) : open();
    }

    private static final class MappedReader implements Reader {
        private static final int MAPPED_AT_ONCE = 16 << 20;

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

    private record ChannelReader(FileChannel channel) implements Reader {
        /** The JDK reads through a native buffer of the size asked for. A small one stays in the processor's cache. */
        private static final int STEP = 256 << 10;

        @Override
        public void readFully(long position, byte[] target, int offset, int length) throws IOException {
            for (int done = 0; done < length; ) {
                ByteBuffer part = ByteBuffer.wrap(target, offset + done, Math.min(STEP, length - done));
                int count = channel.read(part, position + done);
                if (count < 0) {
                    throw new EOFException();
                }
                done += count;
            }
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}

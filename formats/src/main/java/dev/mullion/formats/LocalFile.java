package dev.mullion.formats;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file on this machine, whose name is its path. */
public record LocalFile(String name) implements InputFile {
    public static LocalFile of(Path path) {
        return new LocalFile(path.toString());
    }

    @Override
    public long length() throws IOException {
        return Files.size(Path.of(name));
    }

    @Override
    public Reader open() throws IOException {
        return new ChannelReader(FileChannel.open(Path.of(name)));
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

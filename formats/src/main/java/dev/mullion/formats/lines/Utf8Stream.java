package dev.mullion.formats.lines;

import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;

/** The characters of a reader, as UTF-8. */
final class Utf8Stream extends BulkStream {
    private final Reader reader;
    private final char[] characters = new char[16 << 10];
    private ByteBuffer encoded = ByteBuffer.allocate(0);

    Utf8Stream(Reader reader) {
        this.reader = reader;
    }

    @Override
    public int read(byte[] target, int offset, int wanted) throws IOException {
        if (!encoded.hasRemaining()) {
            int count = reader.read(characters, 0, characters.length - 1);
            if (count < 0) {
                return -1;
            }
            if (Character.isHighSurrogate(characters[count - 1])) {
                characters[count++] = (char) reader.read();
            }
            encoded = StandardCharsets.UTF_8.encode(CharBuffer.wrap(characters, 0, count));
        }
        int count = Math.min(wanted, encoded.remaining());
        encoded.get(target, offset, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}

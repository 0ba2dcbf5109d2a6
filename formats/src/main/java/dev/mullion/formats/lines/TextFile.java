package dev.mullion.formats.lines;

import dev.mullion.formats.InputFile;
import dev.mullion.formats.ReadErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** A file's text as UTF-8 bytes. Offsets count those bytes, whatever the compression and the encoding. */
public record TextFile(InputFile file, String encoding) implements Serializable {
    private static final int CHUNK = 64 << 10;

    public String name() {
        return file.name();
    }

    /** The size of the file as it is stored. */
    public long length() {
        try {
            return file.length();
        } catch (IOException e) {
            throw ReadErrors.of(file, e);
        }
    }

    /** Whether reading can start anywhere without decoding what lies before. */
    public boolean isSeekable() {
        return !isGzip() && isUtf8();
    }

    /** The text from {@code offset} on. */
    public InputStream open(long offset) throws IOException {
        InputStream stored = new StoredBytes(file, isSeekable() ? offset : 0);
        try {
            InputStream plain = isGzip() && stored.available() > 0 ? new GZIPInputStream(stored, CHUNK) : stored;
            InputStream text = isUtf8()
                    ? plain
                    : new Utf8Stream(new InputStreamReader(
                            plain, Charset.forName(encoding).newDecoder()));
            text.skipNBytes(isSeekable() ? 0 : offset);
            return text;
        } catch (IOException e) {
            stored.close();
            throw e;
        }
    }

    /** Both count from 1, and the column counts characters. */
    public record Place(long line, long column) {}

    /** Where {@code offset} is. It reads all that lies before, so it is for errors only. */
    public Place placeOf(long offset) {
        try (InputStream text = open(0)) {
            byte[] chunk = new byte[CHUNK];
            long line = 1;
            long column = 1;
            byte previous = 0;
            for (long left = offset; left > 0; left -= CHUNK) {
                int count = text.readNBytes(chunk, 0, (int) Math.min(CHUNK, left));
                for (int i = 0; i < count; i++) {
                    line += chunk[i] == '\r' || (chunk[i] == '\n' && previous != '\r') ? 1 : 0;
                    column = TextWindow.isLineBreak(chunk[i]) ? 1 : column + ((chunk[i] & 0xC0) == 0x80 ? 0 : 1);
                    previous = chunk[i];
                }
            }
            return new Place(line, column);
        } catch (IOException e) {
            throw TextErrors.unreadable(this, e);
        }
    }

    public boolean isGzip() {
        return name().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    private boolean isUtf8() {
        return encoding.equals(StandardCharsets.UTF_8.name());
    }
}

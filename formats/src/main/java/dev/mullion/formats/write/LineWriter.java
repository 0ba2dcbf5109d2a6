package dev.mullion.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes a file with one record for each row, as CSV, JSON and text have. */
public final class LineWriter implements RowWriter {
    private static final int GZIP_BUFFER = 1 << 16;

    private final OutputStream out;
    private final Function<Batch, BytesVector> encoder;
    private final Charset charset;
    private final @Nullable Writer transcoder;
    private long size;

    /** The encoder gives the UTF-8 text of each row with its line break. */
    public LineWriter(OutputStream file, Function<Batch, BytesVector> encoder, Charset charset, boolean gzip)
            throws IOException {
        this.encoder = encoder;
        this.charset = charset;
        out = gzip ? new GZIPOutputStream(new Unclosed(file), GZIP_BUFFER) : new Unclosed(file);
        transcoder = charset.equals(UTF_8) ? null : new OutputStreamWriter(out, charset.newEncoder());
    }

    @Override
    public void write(Batch rows) throws IOException {
        writeLines(encoder.apply(rows));
    }

    /** Writes text that is encoded already, such as a header. */
    public void writeLines(BytesVector lines) throws IOException {
        int start = lines.offsets()[0];
        int length = lines.offsets()[lines.size()] - start;
        size += length;
        if (transcoder == null) {
            out.write(lines.data(), start, length);
            return;
        }
        try {
            transcoder.write(new String(lines.data(), start, length, UTF_8));
        } catch (CharacterCodingException e) {
            throw new IOException("a value has a character that the encoding " + charset + " lacks", e);
        }
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public void finish() throws IOException {
        (transcoder == null ? out : transcoder).close();
    }

    /** Closing a gzip stream frees its native memory, and must leave the file open. */
    private static final class Unclosed extends FilterOutputStream {
        Unclosed(OutputStream file) {
            super(file);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            out.write(bytes, start, length);
        }

        @Override
        public void close() {}
    }
}

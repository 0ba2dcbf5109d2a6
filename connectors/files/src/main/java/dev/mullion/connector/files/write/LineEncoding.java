package dev.mullion.connector.files.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.formats.write.LineWriter;
import dev.mullion.formats.write.RowWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * Files with a line for each row.
 *
 * @param suffix the extension before any {@code .gz}
 * @param header with its line break, or empty
 */
record LineEncoding(String suffix, Lines lines, String header, String charset, boolean gzip) implements Encoding {
    /** Makes a function, for use by one thread, that gives each row's UTF-8 text with its line break. */
    interface Lines extends Serializable {
        Function<Batch, BytesVector> newEncoder();
    }

    static LineEncoding plain(String suffix, Lines lines) {
        return new LineEncoding(suffix, lines, "", UTF_8.name(), false);
    }

    @Override
    public String extension() {
        return gzip ? suffix + ".gz" : suffix;
    }

    @Override
    public boolean holdsSchema() {
        return !header.isEmpty();
    }

    @Override
    public RowWriter open(OutputStream out) throws IOException {
        LineWriter writer = new LineWriter(out, lines.newEncoder(), Charset.forName(charset), gzip);
        writer.writeLines((BytesVector) Values.toVector(ScalarType.STRING, List.of(header)));
        return writer;
    }

    /** Whether the bytes written so far are a whole file after every row. */
    boolean canBeCut() {
        return !gzip && charset.equals(UTF_8.name());
    }

    /** The same files, from rows that are one column of lines which {@link #lines} has encoded. */
    LineEncoding ofEncodedLines() {
        return new LineEncoding(
                suffix, () -> rows -> (BytesVector) rows.column(0).flatten(), header, charset, gzip);
    }

    @Override
    public Encoding forJoining() {
        if (!charset.equals(UTF_8.name())) {
            throw Condition.UNSUPPORTED_FEATURE.error("A single file is written in UTF-8 only, not in %s.", charset);
        }
        return new LineEncoding(suffix, lines, "", charset, gzip);
    }

    /** Gzip files that follow one another are one gzip file. */
    @Override
    public void join(List<Path> parts, OutputStream out) throws IOException {
        if (holdsSchema() || parts.isEmpty()) {
            open(out).finish();
        }
        byte[] buffer = new byte[1 << 18];
        for (Path part : parts) {
            try (InputStream in = Files.newInputStream(part)) {
                for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                    out.write(buffer, 0, length);
                }
            }
            Files.delete(part);
        }
    }
}

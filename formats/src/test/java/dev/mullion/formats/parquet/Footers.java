package dev.mullion.formats.parquet;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** Writes and edits the footers of test files. */
final class Footers {
    static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

    private Footers() {}

    /** Where the footer starts. */
    static int start(byte[] file) {
        return file.length
                - 8
                - ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
    }

    static FileMetaData read(Path path) throws IOException {
        byte[] file = Files.readAllBytes(path);
        return Util.readFileMetaData(new ByteArrayInputStream(file, start(file), file.length));
    }

    static void edit(Path path, Consumer<FileMetaData> change) throws IOException {
        byte[] file = Files.readAllBytes(path);
        int start = start(file);
        FileMetaData footer = read(path);
        change.accept(footer);
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        output.write(file, 0, start);
        append(output, footer);
        Files.write(path, output.toByteArray());
    }

    static void append(ByteArrayOutputStream output, FileMetaData footer) throws IOException {
        int start = output.size();
        Util.writeFileMetaData(footer, output);
        output.write(ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(output.size() - start)
                .array());
        output.write(MAGIC);
    }
}

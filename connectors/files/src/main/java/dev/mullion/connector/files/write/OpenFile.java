package dev.mullion.connector.files.write;

import dev.mullion.connector.files.commit.OutputFile;
import dev.mullion.formats.write.RowWriter;
import java.io.IOException;
import java.nio.file.Path;

/** A file that takes rows. */
record OpenFile(OutputFile file, RowWriter rows) {
    static OpenFile create(Path path, Encoding encoding) throws IOException {
        OutputFile file = new OutputFile(path);
        try {
            return new OpenFile(file, encoding.open(file.stream()));
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** Ends the file and puts it on the disk. */
    void persist() throws IOException {
        try (file) {
            rows.finish();
            file.persist();
        }
    }
}

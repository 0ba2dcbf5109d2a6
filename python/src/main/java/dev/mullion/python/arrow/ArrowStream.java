package dev.mullion.python.arrow;

import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import java.nio.ByteBuffer;
import java.util.List;

/** Arrow's streaming format, with the types that PySpark uses for Spark's. */
public final class ArrowStream {
    private ArrowStream() {}

    public record Contents(StructType schema, List<Batch> batches) {}

    /** A whole stream of one record batch. Names that repeat inside a struct are numbered, as PySpark expects. */
    public static byte[] write(StructType schema, Batch batch) {
        return StreamWriter.write(schema, batch);
    }

    /** The rows of a whole stream, in batches of 1 to 4,096 rows. They share nothing with {@code bytes}. */
    public static Contents read(ByteBuffer bytes) {
        return read(bytes, 4096);
    }

    /** As {@link #read(ByteBuffer)}, with at most {@code batchSize} rows in a batch. */
    public static Contents read(ByteBuffer bytes, int batchSize) {
        return new StreamReader(bytes, batchSize).read();
    }
}

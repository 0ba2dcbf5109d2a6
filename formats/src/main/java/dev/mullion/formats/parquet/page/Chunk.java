package dev.mullion.formats.parquet.page;

import java.io.Serializable;
import org.apache.parquet.format.CompressionCodec;

/**
 * Where the pages of one column of a row group lie.
 *
 * @param values the number of entries, which counts nulls and empty lists too
 * @param uncompressedLength the length of all the pages once they are decompressed
 */
public record Chunk(CompressionCodec codec, long start, long end, long values, long uncompressedLength)
        implements Serializable {
    /** A guess at what all the values take as vectors. */
    public double decodedLength() {
        return Math.max((double) uncompressedLength, (double) values * Long.BYTES);
    }
}

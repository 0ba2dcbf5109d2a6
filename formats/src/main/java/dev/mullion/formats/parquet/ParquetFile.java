package dev.mullion.formats.parquet;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.InputFile;
import java.util.List;

/** A Parquet file whose footer has been read. It holds nothing open. */
public final class ParquetFile {
    public static ParquetFile open(InputFile file) {
        throw new UnsupportedOperationException();
    }

    /** The columns under Spark's types, all nullable. */
    public StructType schema() {
        throw new UnsupportedOperationException();
    }

    public long rowCount() {
        throw new UnsupportedOperationException();
    }

    /**
     * Cuts the file into pieces, in the order of its rows.
     *
     * @param table the table's schema, which may come from another file or from the user
     * @param wanted the positions in {@code table} of the fields to read; one that the file lacks is null
     * @param ranges what is known about the wanted rows; other rows may be returned too
     */
    public List<ParquetPiece> pieces(StructType table, List<Integer> wanted, List<ValueRange> ranges) {
        throw new UnsupportedOperationException();
    }
}

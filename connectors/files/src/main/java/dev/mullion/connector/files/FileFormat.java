package dev.mullion.connector.files;

import dev.mullion.columns.scan.ColumnStatistics;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.StructType;
import dev.mullion.engine.source.Piece;
import java.util.List;
import java.util.Map;

/** What the files of one table hold, apart from the columns in their folders' names. */
interface FileFormat {
    StructType schema();

    /** What the user should know of the guesses that gave the schema. */
    default List<String> notices() {
        return List.of();
    }

    /** The options to add when the schema is declared, so that the files are read in the same way. */
    default Map<String, String> inferredOptions() {
        return Map.of();
    }

    /** A guess at how much of a file one row takes. */
    double bytesPerRow();

    /** What some of the files say of the values at a position of the schema. */
    default ColumnStatistics statistics(List<DataFile> sample, int field) {
        return ColumnStatistics.UNKNOWN;
    }

    /** Cuts a file into pieces. The fields are distinct positions in the schema. */
    List<Piece> pieces(DataFile file, List<Integer> fields, List<ValueRange> ranges);
}

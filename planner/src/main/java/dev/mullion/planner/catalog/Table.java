package dev.mullion.planner.catalog;

import dev.mullion.columns.scan.ColumnStatistics;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Stored rows, as one query sees them. The engine reads those that are a {@code ReadableTable}. */
public interface Table {
    int NO_EVENT_TIME = -1;

    Field FILE_URI = new Field("input_file_name()", ScalarType.STRING, false);

    Field FILE_METADATA = new Field(
            "_metadata",
            new StructType(List.of(
                    new Field("file_path", ScalarType.STRING, false),
                    new Field("file_name", ScalarType.STRING, false),
                    new Field("file_size", ScalarType.BIGINT, false),
                    new Field("file_block_start", ScalarType.BIGINT, false),
                    new Field("file_block_length", ScalarType.BIGINT, false),
                    new Field("file_modification_time", ScalarType.TIMESTAMP, false))),
            false);

    /** {@link #FILE_METADATA} for a row that need not come from a file. */
    Field FILE_METADATA_OR_NULL = new Field("file block", FILE_METADATA.type(), true);

    /** What a table of files can say of each row's file. */
    List<Field> FILE_COLUMNS = List.of(FILE_URI, FILE_METADATA);
    /** What EXPLAIN shows, such as the format and the path. */
    String description();

    StructType schema();

    /** The columns whose values stand in the names of folders, outermost first. */
    default List<String> partitionColumns() {
        return List.of();
    }

    /** The n of a field that is a CHAR(n), whose values are padded with spaces, or 0. */
    default int paddedLength(int field) {
        return 0;
    }

    /** A cheap guess, by which joins choose their sides. */
    long estimatedRows();

    /** What is cheaply known of the values at a position of the schema. */
    default ColumnStatistics statistics(int field) {
        return ColumnStatistics.UNKNOWN;
    }

    /**
     * This table, perhaps without the partitions that are not wanted.
     *
     * @param fields the positions of some {@link #partitionColumns}
     * @param select given those fields' values, a row for each partition or file, gives the rows that are wanted
     */
    default Table keepingPartitions(List<Integer> fields, Function<Batch, int[]> select) {
        return this;
    }

    /**
     * This table, perhaps without rows that fail the conditions. Its scan still applies them.
     *
     * @param fields the positions in the schema of the columns that the conditions read
     */
    default Table keepingRows(Map<Column, Integer> fields, List<Expression> conditions) {
        return this;
    }

    /** This table, perhaps with no more than so many rows that meet the conditions of {@link #keepingRows}. */
    default Table keepingFirst(long rows) {
        return this;
    }

    /** This table as the right side of {@code FOR SYSTEM_TIME AS OF}, if keys can be looked up in it. */
    default Optional<Table> forLookups() {
        return Optional.empty();
    }

    /** Whether it came from {@link #forLookups}. The engine takes it for a {@code LookupTable}. */
    default boolean isLookedUp() {
        return false;
    }

    /** Whether the query reads it as a stream: rows that come over time, and perhaps never end. */
    default boolean isStream() {
        return false;
    }

    /** The position of the column that a stream's own watermarks speak of, if it brings any. */
    default int eventTime() {
        return NO_EVENT_TIME;
    }

    /** Whether its rows may never end. Only a stream's can. */
    default boolean isEndless() {
        return isStream();
    }

    /**
     * Where the records go that cannot be parsed, if not into an error. Its batches then have one more column after the
     * wanted ones, which holds the letter of such a record and is NULL for a sound row.
     */
    default Optional<DeadLetters> deadLetters() {
        return Optional.empty();
    }

    /** The URIs of the files that hold its rows. */
    default List<String> inputFiles() {
        return List.of();
    }

    /** This table with {@link #FILE_COLUMNS} as its last columns, if its rows lie in files. */
    default Optional<Table> withFileColumns() {
        return Optional.empty();
    }

    /** What inference found besides the schema, as the options under which that schema can be declared. */
    default Map<String, String> inferredOptions() {
        return Map.of();
    }

    /** A value that equals that of another table only if both have the same rows. */
    default Object identity() {
        return this;
    }
}

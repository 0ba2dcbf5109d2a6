package dev.mullion.planner.catalog;

import dev.mullion.columns.type.StructType;
import java.util.List;
import java.util.Optional;

/** A declared table whose options are valid. A use that its connector does not support is an error. */
public interface ConnectorTable {
    /** Whether its rows never end, so that it can only be read as a stream. */
    boolean isEndless();

    /** Opens it for one query. An endless table gives a stream whatever is asked. */
    Table read(boolean asStream);

    /** Opens it for one INSERT. Nothing is written until the job runs. */
    TargetTable write();

    /** What its METADATA columns can hold. */
    default List<MetadataField> metadata() {
        return List.of();
    }

    /** This table with a column for each of these fields of {@link #metadata} after its physical columns. */
    default ConnectorTable withMetadata(List<MetadataField> fields) {
        throw new IllegalStateException("metadata for a table that has none");
    }

    /**
     * Whether each row that it reads replaces the earlier one of its primary key. The rows then have a last BOOLEAN
     * column, which is true if the key is deleted instead.
     */
    default boolean readsUpserts() {
        return false;
    }

    /** What it can tell about a record that it cannot parse, with names in lower case. Empty if it only fails. */
    default Optional<StructType> letterType() {
        return Optional.empty();
    }

    /** This table, whose reading gives the letters as {@link Table#deadLetters}. It needs a {@link #letterType}. */
    default ConnectorTable withDeadLetters(DeadLetters letters) {
        throw new IllegalStateException("dead letters for a table that has none");
    }
}

package dev.mullion.engine.source;

import dev.mullion.planner.catalog.Table;
import java.util.List;

/** A table that a job reads as a stream. */
public interface StreamTable extends Table {
    @Override
    default boolean isStream() {
        return true;
    }

    /** The rows in the order they arrive, with the fields at these positions of the schema. */
    StreamSource stream(List<Integer> fields);
}

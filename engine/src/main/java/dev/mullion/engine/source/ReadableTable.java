package dev.mullion.engine.source;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.planner.catalog.Table;
import java.util.List;

/** A table that a job can read. */
public interface ReadableTable extends Table {
    /**
     * The table's rows, cut into pieces.
     *
     * @param fields the positions in the schema of the wanted columns, in the order that batches have them; may be empty
     * @param ranges what the wanted rows have in common. The engine filters the rows itself.
     */
    List<Piece> pieces(List<Integer> fields, List<ValueRange> ranges);
}

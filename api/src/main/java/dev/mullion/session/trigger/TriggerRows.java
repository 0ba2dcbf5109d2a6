package dev.mullion.session.trigger;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import dev.mullion.function.expression.Column;
import dev.mullion.session.Slicer;
import java.util.List;

/** The rows that one trigger gives. They spill like any stored rows, and last until this is closed. */
final class TriggerRows implements ReadableTable, AutoCloseable {
    private final StructType schema;
    private final BatchStore store;
    private final BatchList batches;
    private volatile boolean isClosed;

    TriggerRows(List<Column> columns, MemoryAccount memory) {
        schema = Column.schemaOf(columns);
        store = memory.newStore();
        batches = store.newList();
    }

    void add(Batch batch) {
        batches.add(batch);
    }

    @Override
    public String description() {
        return "the rows of a trigger";
    }

    @Override
    public StructType schema() {
        return schema;
    }

    /** It is exact. */
    @Override
    public long estimatedRows() {
        return batches.rows();
    }

    @Override
    public List<Piece> pieces(List<Integer> fields, List<ValueRange> ranges) {
        if (isClosed) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("The rows of a trigger cannot be read after foreachBatch has returned.")
                    .hint("Keep them with collect() or checkpoint().");
        }
        return Slicer.pieces(batches.size(), batches::get, fields);
    }

    @Override
    public void close() {
        isClosed = true;
        store.close();
    }
}

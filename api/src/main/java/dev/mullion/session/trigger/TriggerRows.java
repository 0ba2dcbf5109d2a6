package dev.mullion.session.trigger;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.source.HeldPiece;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import dev.mullion.function.expression.Column;
import dev.mullion.session.Slicer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** The rows that one trigger gives. They spill like any stored rows, and last until this is closed. */
final class TriggerRows implements ReadableTable, AutoCloseable {
    private static final int BATCHES_PER_PIECE = 128;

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
        List<Piece> pieces = new ArrayList<>();
        for (int from = 0; from < batches.size(); from += BATCHES_PER_PIECE) {
            int[] own = Rows.range(from, Math.min(BATCHES_PER_PIECE, batches.size() - from));
            pieces.add(new HeldPiece(batchSize -> {
                Iterator<Integer> next = IntStream.of(own).iterator();
                return new Slicer(() -> next.hasNext() ? batches.get(next.next()) : null, fields, batchSize);
            }));
        }
        return pieces;
    }

    @Override
    public void close() {
        isClosed = true;
        store.close();
    }
}

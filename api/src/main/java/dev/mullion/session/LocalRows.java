package dev.mullion.session;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.source.HeldPiece;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Rows that the program gave, or that a command answered with. */
public final class LocalRows implements ReadableTable {
    private static final int BATCHES_PER_PIECE = 128;

    private final StructType schema;
    private final List<Batch> batches;

    public LocalRows(StructType schema, List<Batch> batches) {
        this.schema = schema;
        this.batches = List.copyOf(batches);
    }

    @Override
    public String description() {
        return "local rows";
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public long estimatedRows() {
        return batches.stream().mapToLong(Batch::size).sum();
    }

    @Override
    public List<Piece> pieces(List<Integer> fields, List<ValueRange> ranges) {
        List<Piece> pieces = new ArrayList<>();
        for (int from = 0; from < batches.size(); from += BATCHES_PER_PIECE) {
            List<Batch> own = List.copyOf(batches.subList(from, Math.min(batches.size(), from + BATCHES_PER_PIECE)));
            pieces.add(new HeldPiece(batchSize -> {
                Iterator<Batch> next = own.iterator();
                return new Slicer(() -> next.hasNext() ? next.next() : null, fields, batchSize);
            }));
        }
        return pieces;
    }
}

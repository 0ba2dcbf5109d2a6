package dev.mullion.session;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import java.util.List;

/** Rows that the program gave, or that a command answered with. */
public final class LocalRows implements ReadableTable {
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
        return Slicer.pieces(batches.size(), batches::get, fields);
    }
}

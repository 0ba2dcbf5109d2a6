package dev.mullion.session;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.engine.source.HeldPiece;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import dev.mullion.function.kernel.Multiset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** The rows that a stream's changes leave: those that were added and not withdrawn. */
final class FinalTable implements ReadableTable {
    private static final int LEAST_TO_COMPACT = 1 << 12;

    private final StructType schema;
    private final boolean updates;
    private final List<Batch> appended = new ArrayList<>();
    private Multiset rows;

    FinalTable(StructType schema, boolean updates) {
        this.schema = schema;
        this.updates = updates;
        rows = empty();
    }

    void apply(Batch changes) {
        if (!updates) {
            appended.add(changes);
            return;
        }
        int width = schema.fields().size();
        rows.apply(
                changes.selectRange(0, width),
                ((BooleanVector) changes.column(width).flatten()).values());
        if (rows.footprint() > 2L * rows.live() + LEAST_TO_COMPACT) {
            int[] live = rows.liveEntries();
            Multiset compacted = empty();
            compacted.load(rows.rows(live, live.length), rows.counts(live), true);
            rows = compacted;
        }
    }

    private Multiset empty() {
        return new Multiset(schema.types(), Multiset.Kind.COUNTED);
    }

    @Override
    public String description() {
        return "the final table of a stream";
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public long estimatedRows() {
        return rows.live() + appended.stream().mapToLong(Batch::size).sum();
    }

    @Override
    public List<Piece> pieces(List<Integer> fields, List<ValueRange> ranges) {
        int[] positions = fields.stream().mapToInt(Integer::intValue).toArray();
        return List.of(new HeldPiece(batchSize -> reader(updates ? remaining(batchSize) : appended, positions)));
    }

    private List<Batch> remaining(int batchSize) {
        int[] entries = Arrays.stream(rows.liveEntries())
                .flatMap(entry -> IntStream.generate(() -> entry).limit(rows.count(entry)))
                .toArray();
        List<Batch> batches = new ArrayList<>();
        for (int from = 0; from < entries.length; from += batchSize) {
            int count = Math.min(batchSize, entries.length - from);
            batches.add(rows.rows(Arrays.copyOfRange(entries, from, from + count), count));
        }
        return batches;
    }

    private static BatchReader reader(List<Batch> batches, int[] positions) {
        Iterator<Batch> next = batches.iterator();
        return () -> next.hasNext() ? next.next().select(positions) : null;
    }
}

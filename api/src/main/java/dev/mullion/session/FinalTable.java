package dev.mullion.session;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** The rows that a stream's changes leave: a multiset, in the order in which rows first came. */
final class FinalTable implements ReadableTable {
    private static final int LEAST_TO_COMPACT = 1 << 12;

    private final StructType schema;
    private final boolean updates;
    private final List<Batch> appended = new ArrayList<>();
    private GroupTable distinct;
    private int[] counts = new int[0];
    private int present;

    FinalTable(StructType schema, boolean updates) {
        this.schema = schema;
        this.updates = updates;
        distinct = new GroupTable(schema.types());
    }

    void apply(Batch changes) {
        if (!updates) {
            appended.add(changes);
            return;
        }
        int width = schema.fields().size();
        boolean[] adds = ((BooleanVector) changes.column(width).flatten()).values();
        int[] groups = distinct.add(changes.selectRange(0, width));
        if (counts.length < distinct.size()) {
            counts = Arrays.copyOf(counts, 2 * distinct.size());
        }
        for (int row = 0; row < changes.size(); row++) {
            int before = counts[groups[row]];
            int after = adds[row] ? Math.incrementExact(before) : before - 1;
            if (after < 0) {
                throw new IllegalStateException("a row was withdrawn that had not been added");
            }
            present += Integer.signum(after) - Integer.signum(before);
            counts[groups[row]] = after;
        }
        if (distinct.size() > 2L * present + LEAST_TO_COMPACT) {
            compact();
        }
    }

    private void compact() {
        int[] kept = IntStream.range(0, distinct.size())
                .filter(group -> counts[group] > 0)
                .toArray();
        Batch rows = distinct.keys(kept, 0, kept.length);
        distinct = new GroupTable(schema.types());
        distinct.add(rows);
        counts = Arrays.stream(kept).map(group -> counts[group]).toArray();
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
        return present;
    }

    @Override
    public List<Piece> pieces(List<Integer> fields, List<ValueRange> ranges) {
        int[] positions = fields.stream().mapToInt(Integer::intValue).toArray();
        return List.of(batchSize -> reader(updates ? remaining(batchSize) : appended, positions));
    }

    private List<Batch> remaining(int batchSize) {
        int[] groups = IntStream.range(0, distinct.size())
                .flatMap(group -> IntStream.range(0, counts[group]).map(copy -> group))
                .toArray();
        List<Batch> batches = new ArrayList<>();
        for (int from = 0; from < groups.length; from += batchSize) {
            batches.add(distinct.keys(groups, from, Math.min(batchSize, groups.length - from)));
        }
        return batches;
    }

    private static BatchReader reader(List<Batch> batches, int[] positions) {
        Iterator<Batch> next = batches.iterator();
        return () -> next.hasNext() ? next.next().select(positions) : null;
    }
}

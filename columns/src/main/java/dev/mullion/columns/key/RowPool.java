package dev.mullion.columns.key;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows, numbered in the order they were added. Adding and taking cost what they move, however many the pool holds. */
public final class RowPool {
    private final List<Batch> chunks = new ArrayList<>();
    /** Each of so many first chunks is more than twice as long as the next. */
    private int settled;

    private int size;

    public int size() {
        return size;
    }

    public void add(Batch rows) {
        Vector[] columns = new Vector[rows.width()];
        Arrays.setAll(columns, i -> rows.column(i).flatten()); // A dictionary would hold on to all its entries.
        chunks.add(new Batch(rows.size(), columns));
        size = Math.addExact(size, rows.size());
    }

    /** The rows with the first {@code count} of the numbers, from a pool to which something was added. */
    public Batch take(int[] numbers, int count) {
        settle();
        if (chunks.size() == 1 || count == 0) {
            return chunks.getFirst().take(numbers, count);
        }
        int[] chunkOfRow = new int[count];
        int[] within = Arrays.copyOf(numbers, count);
        for (int i = 0; i < count; i++) {
            while (within[i] >= chunks.get(chunkOfRow[i]).size()) {
                within[i] -= chunks.get(chunkOfRow[i]++).size();
            }
        }
        Buckets buckets = Buckets.of(chunkOfRow, /* size= */ count, /* count= */ chunks.size());
        int[] rows = Rows.pick(within, buckets.rows(), 0, count);
        List<Batch> parts = new ArrayList<>();
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            if (buckets.size(chunk) > 0) {
                parts.add(chunks.get(chunk).take(rows, buckets.starts()[chunk], buckets.size(chunk)));
            }
        }
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        int[] places = new int[count];
        for (int i = 0; i < count; i++) {
            places[buckets.rows()[i]] = i;
        }
        return Batch.concat(parts).take(places, count);
    }

    /** A pool of just these rows, which are numbered anew. */
    public RowPool keeping(int[] numbers, int count) {
        RowPool kept = new RowPool();
        if (count > 0) {
            kept.add(take(numbers, count));
        }
        return kept;
    }

    private void settle() {
        if (settled == chunks.size()) {
            return;
        }
        int from = chunks.size();
        long rows = 0;
        while (from > settled || (from > 0 && chunks.get(from - 1).size() <= 2 * rows)) {
            rows += chunks.get(--from).size();
        }
        List<Batch> last = chunks.subList(from, chunks.size());
        Batch joined = Batch.concat(last);
        last.clear();
        chunks.add(joined);
        settled = chunks.size();
    }
}

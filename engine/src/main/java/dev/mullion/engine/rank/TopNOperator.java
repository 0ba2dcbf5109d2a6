package dev.mullion.engine.rank;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.key.Identity;
import dev.mullion.columns.key.RowPool;
import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.Signs;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.sort.Ordering;
import dev.mullion.engine.state.TimeToLive;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the leading rows of each partition of a stream, and gives after each batch its net changes to them: some
 * columns, the number, and the sign.
 *
 * <p>Appended rows that tie go by their arrival. Where the input updates they go by their values, since the order of
 * updates depends on batches and threads.
 */
public final class TopNOperator implements Operator {
    private static final int MIN_ROWS_TO_COMPACT = 1 << 13;
    private static final byte[] NO_CONTENT = new byte[0];

    private final TopN spec;
    private final List<DataType> types;
    private final int[] kept;
    private final TimeToLive ttl;
    private final Output output;
    private GroupTable table;
    private List<Leaderboard> boards = new ArrayList<>();
    private RowPool pool = new RowPool();
    private long keptRows;
    private long arrivals;
    private long nextSweep;

    private TopNOperator(OperatorContext context, TopN spec, List<DataType> types, int[] kept, long ttlMillis) {
        this.spec = spec;
        this.types = types;
        this.kept = kept;
        ttl = new TimeToLive(context.clock(), ttlMillis);
        output = new Output(context);
        table = new GroupTable(spec.partitioning().keyTypes());
        nextSweep = ttl.nextSweep();
    }

    /**
     * Takes rows with columns of these types, before any sign, and gives the columns {@code kept}.
     *
     * @param ttlMillis after how long without a row a partition is forgotten, or 0 for never
     */
    public static OperatorFactory factory(TopN spec, List<DataType> types, int[] kept, long ttlMillis) {
        return context -> new TopNOperator(context, spec, types, kept, ttlMillis);
    }

    @Override
    public void push(int input, Batch batch) {
        boolean[] adds = Signs.of(batch, spec.updating());
        ttl.advance();
        Changes changes = apply(batch.selectRange(0, types.size()), adds, row -> ttl.deadline());
        if (!changes.isEmpty()) {
            output.set(changes.toBatch(pool, kept));
        }
        if (Math.max(pool.size(), table.size()) >= MIN_ROWS_TO_COMPACT + 3 * keptRows) {
            compact();
        }
    }

    @Override
    public long watermark(long watermark) {
        return watermark;
    }

    @Override
    public long nextTimer() {
        return nextSweep;
    }

    @Override
    public void onTime(long now) {
        compact();
        nextSweep = ttl.nextSweep();
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    /** Writes the rows in the order they came, each with its partition's deadline. */
    @Override
    public void snapshot(StateWriter state) {
        long[] deadlines = new long[pool.size()];
        boolean[] live = new boolean[pool.size()];
        for (Leaderboard board : boards) {
            board.forEach(entry -> {
                deadlines[entry.row] = board.deadline;
                live[entry.row] = true;
            });
        }
        int[] rows = new int[live.length];
        int count = Rows.whereTrue(new BooleanVector(live.length, live, null), rows);
        if (count > 0) {
            Vector times = new LongVector(count, Rows.pick(deadlines, rows, 0, count), null);
            Batch held = pool.take(rows, count);
            state.writeByKey(
                    ttl.stored(held.append(times), held.width()),
                    spec.partitioning().keys());
        }
    }

    /** The same rows give the same result, which the readers already have. */
    @Override
    public void restore(Batch state) {
        new StateForm(types).andOwn(ScalarType.BIGINT).check(state);
        nextSweep = ttl.sweepAfterRestore();
        int width = types.size();
        long[] deadlines = ttl.restored(state, width).longs(width);
        apply(state.selectRange(0, width), Signs.of(state, false), row -> deadlines[row]);
    }

    private Changes apply(Batch rows, boolean[] adds, IntToLongFunction deadlines) {
        Ordering ordering = spec.partitioning().ordering();
        int[] partitions = table.add(rows.select(spec.partitioning().keys()));
        while (boards.size() < table.size()) {
            boards.add(new Leaderboard(spec));
        }
        BytesVector keys = SortBytes.of(rows.select(ordering.keys()), ordering.orders());
        BytesVector contents = spec.updating() ? Sortable.bytes(Identity.of(rows)) : null;
        Changes changes = new Changes();
        List<Leaderboard> changed = new ArrayList<>();
        int[] stored = new int[rows.size()];
        int count = 0;
        for (int row = 0; row < stored.length; row++) {
            Leaderboard board = boards.get(partitions[row]);
            board.deadline = deadlines.applyAsLong(row);
            if (!board.admits(keys.get(row))) {
                continue;
            }
            Entry entry = new Entry(
                    keys.get(row).toArray(),
                    contents == null ? NO_CONTENT : contents.get(row).toArray(),
                    spec.latestFirst() ? --arrivals : ++arrivals,
                    pool.size() + count);
            if (adds[row]) {
                board.add(entry, changes);
                stored[count++] = row;
            } else {
                board.remove(entry, changes);
            }
            if (!board.changed) {
                board.changed = true;
                changed.add(board);
            }
        }
        if (count > 0) {
            pool.add(rows.take(stored, count));
        }
        changed.forEach(board -> board.publish(changes));
        return changes;
    }

    /** Frees the rows that have left, and the partitions that are empty or have expired. Rows keep their order. */
    private void compact() {
        long now = ttl.advance();
        List<Leaderboard> live = new ArrayList<>();
        int[] partitions = new int[boards.size()];
        @Nullable Entry[] entries = new Entry[pool.size()];
        for (int partition = 0; partition < partitions.length; partition++) {
            Leaderboard board = boards.get(partition);
            if (board.size() > 0 && board.deadline > now) {
                partitions[live.size()] = partition;
                live.add(board);
                board.forEach(entry -> entries[entry.row] = entry);
            }
        }
        int[] rows = new int[entries.length];
        int count = 0;
        for (Entry entry : entries) {
            if (entry != null) {
                rows[count] = entry.row;
                entry.row = count++;
            }
        }
        pool = pool.keeping(rows, count);
        keptRows = count;
        Batch keys = table.keys(partitions, 0, live.size());
        table = new GroupTable(spec.partitioning().keyTypes());
        table.add(keys);
        boards = live;
    }
}

package dev.mullion.engine.join;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Signs;
import dev.mullion.function.kernel.Multiset;
import dev.mullion.time.Micros;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Holds a row until the watermark has passed its latest possible partner, and pads it then if it found none. A row
 * behind the watermark is late, since its partners may be gone.
 *
 * <p>Rows are listed by key and by slices of time as long as the interval. So a row's partners are in two lists, however
 * far one stream runs ahead of the other.
 */
final class IntervalJoinOperator extends SymmetricJoinOperator {
    private static final int SLICES_PER_ROW = 2;

    private final OperatorContext context;
    private final IntervalJoin join;
    private final long sliceLength;
    private long current = NO_WATERMARK;

    IntervalJoinOperator(OperatorContext context, IntervalJoin join) {
        super(context, join.spec(), hold(join.spec().left()), hold(join.spec().right()), false);
        this.context = context;
        this.join = join;
        sliceLength = Math.max(1, join.upper() - join.lower());
    }

    /** A held row has its slice in one more column. */
    private static HeldRows hold(JoinSpec.Side side) {
        List<DataType> types = new ArrayList<>(side.types());
        int[] keys = Arrays.copyOf(side.keys(), side.keys().length + 1);
        keys[side.keys().length] = types.size();
        types.add(ScalarType.BIGINT);
        return new HeldRows(types, keys, Multiset.Kind.APPENDED);
    }

    @Override
    public void push(int number, Batch batch) {
        JoinInput input = JoinInput.of(number);
        Batch punctual = LateRows.drop(
                        context, number, batch, batch.column(join.time(input)).flatten(), current)
                .selectRange(0, batch.width());
        boolean[] adds = Signs.of(punctual, false);
        int[] kept = matchable(
                input,
                punctual,
                adds,
                punctual.column(join.time(input)).flatten().nulls());
        if (kept.length == 0) {
            return;
        }
        Batch rows = kept.length == punctual.size() ? punctual : punctual.take(kept, kept.length);
        long[] times = Sortable.words(rows.column(join.time(input)).flatten());
        Multiset.Changes changes = held(input).apply(rows.append(slices(times, rows.size(), 0, 0)), adds);
        for (int row = 0; row < rows.size(); row++) {
            long deadline = plus(times[row], join.latest(input) + 1);
            held(input).keepUntil(changes.entries()[row], Math.max(deadline, plus(current, 1)));
        }
        Batch keys = rows.select(input.side(spec).keys());
        int[] starts = new int[SLICES_PER_ROW * rows.size()];
        for (int slice = 0; slice < SLICES_PER_ROW; slice++) {
            int[] firsts =
                    held(input.other()).firsts(keys.append(slices(times, rows.size(), join.earliest(input), slice)));
            for (int row = 0; row < firsts.length; row++) {
                starts[SLICES_PER_ROW * row + slice] = firsts[row];
            }
        }
        meet(new Encounter.Arrivals(input, rows, adds, changes, starts, SLICES_PER_ROW), false);
    }

    /** What goes on stays behind every row that is held, and so far that no window which holds one has closed. */
    @Override
    public long watermark(long watermark) {
        current = watermark;
        for (JoinInput input : JoinInput.values()) {
            HeldRows rows = held(input);
            int[] expired = rows.expire(watermark);
            if (expired.length > 0 && input.showsUnmatched(spec.kind())) {
                int[] alone = Arrays.stream(expired)
                        .filter(entry -> rows.partners(entry) == 0)
                        .toArray();
                Batch kept = rows.take(input.side(spec).kept(), alone, alone.length);
                showUnmatched(input, kept, Signs.of(kept, false));
            }
        }
        compact();
        long longestWait = Math.max(0, Math.max(join.upper(), -join.lower()));
        return watermark == FINAL_WATERMARK ? watermark : plus(watermark, -longestWait - Micros.PER_MILLISECOND);
    }

    /** For each time, the slice that comes {@code after} the one which holds the time plus {@code distance}. */
    private LongVector slices(long[] times, int size, long distance, int after) {
        long[] slices = new long[size];
        for (int row = 0; row < size; row++) {
            slices[row] = Math.floorDiv(plus(times[row], distance), sliceLength) + after;
        }
        return new LongVector(size, slices, null);
    }

    /** A sum that stops at the ends of time, and before the final watermark. */
    private static long plus(long time, long distance) {
        return distance < 0
                ? Math.max(time, Long.MIN_VALUE - distance) + distance
                : Math.min(time, FINAL_WATERMARK - 1 - distance) + distance;
    }
}

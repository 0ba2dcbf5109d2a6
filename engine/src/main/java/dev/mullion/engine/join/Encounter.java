package dev.mullion.engine.join;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.kernel.Multiset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One batch of a stream meeting the rows that are held for the other side, in steps of bounded size. */
final class Encounter {
    /** In place of a row or an entry, where the output has nulls. */
    private static final int PADDING = -1;

    /**
     * The rows that arrive. Their own side holds them already.
     *
     * @param starts for each row, the first entries of {@code listsPerRow} lists of candidates
     */
    record Arrivals(
            JoinInput input, Batch rows, boolean[] adds, Multiset.Changes changes, int[] starts, int listsPerRow) {}

    private final JoinSpec spec;
    private final Evaluator conditions;
    private final Arrivals arrivals;
    private final JoinInput input;
    private final HeldRows own;
    private final HeldRows others;

    /** Whether rows without a partner come out at once, and are withdrawn when one comes. */
    private final boolean padsAtOnce;

    /** The list of candidates that is being walked, and its next entry. */
    private int list;

    private int candidate;

    /** The first row whose fate is not yet in the output, and the partners it has found. */
    private int unsettled;

    private int found;

    private final Pairs output = new Pairs();
    private boolean[] signs = new boolean[0];

    /** How many more times each row of the output counts, and whether any does. */
    private long[] more = new long[0];

    private boolean anyRepeats;
    private @Nullable Repeats repeats;

    Encounter(
            JoinSpec spec, Evaluator conditions, Arrivals arrivals, HeldRows own, HeldRows others, boolean padsAtOnce) {
        this.spec = spec;
        this.conditions = conditions;
        this.arrivals = arrivals;
        this.own = own;
        this.others = others;
        this.padsAtOnce = padsAtOnce;
        input = arrivals.input();
        candidate = arrivals.starts()[0];
    }

    boolean isDone() {
        return list == arrivals.starts().length && (repeats == null || repeats.isDone());
    }

    /** The output and its signs for up to {@code limit} more candidates, which may be no rows. */
    Batch next(int limit) {
        if (repeats == null || repeats.isDone()) {
            anyRepeats = false;
            Batch once = nextOnce(limit);
            if (!anyRepeats) {
                return once;
            }
            repeats = new Repeats(once, Growth.ensure(more, once.size()));
        }
        return repeats.next(limit);
    }

    private Batch nextOnce(int limit) {
        Pairs pairs = candidates(limit);
        if (pairs.count > 0 && !spec.conditions().isEmpty()) {
            test(pairs);
        }
        output.clear();
        int pair = 0;
        for (int finished = list / arrivals.listsPerRow(); ; unsettled++) {
            for (; pair < pairs.count && pairs.rows[pair] == unsettled; pair++) {
                meet(unsettled, pairs.entries[pair]);
            }
            if (unsettled == finished) {
                return output.count == 0 ? new Batch(0) : gather();
            }
            settle(unsettled);
        }
    }

    private Pairs candidates(int limit) {
        int[] starts = arrivals.starts();
        Pairs pairs = new Pairs();
        while (list < starts.length) {
            for (int row = list / arrivals.listsPerRow();
                    candidate != HeldRows.END;
                    candidate = others.next(candidate)) {
                if (pairs.count == limit) {
                    return pairs;
                }
                pairs.add(row, candidate);
            }
            candidate = ++list < starts.length ? starts[list] : HeldRows.END;
        }
        return pairs;
    }

    private void test(Pairs pairs) {
        int[] passed = conditions.select(input.beside(
                arrivals.rows().select(input.side(spec).tested()).take(pairs.rows, pairs.count),
                others.take(input.other().side(spec).tested(), pairs.entries, pairs.count)));
        if (passed != null) {
            pairs.count = passed.length;
            pairs.rows = Rows.pick(pairs.rows, passed, 0, passed.length);
            pairs.entries = Rows.pick(pairs.entries, passed, 0, passed.length);
        }
    }

    /** The row and the entry are partners. What is withdrawn comes before what replaces it. */
    private void meet(int row, int entry) {
        boolean adds = arrivals.adds()[row];
        long copies = others.count(entry);
        boolean turns = false;
        found++;
        if (arrivals.changes().decisive()[row]) {
            int partners = others.partners(entry) + (adds ? 1 : -1);
            others.setPartners(entry, partners);
            turns = partners == (adds ? 1 : 0);
        }
        boolean pads = turns && padsAtOnce && input.other().showsUnmatched(spec.kind());
        if (pads && adds) {
            emit(PADDING, entry, false, copies);
        }
        if (spec.kind().hasRightColumns()) {
            emit(row, entry, adds, copies);
        } else if (turns && input.other().showsMatched(spec.kind())) {
            emit(PADDING, entry, adds, copies);
        }
        if (pads && !adds) {
            emit(PADDING, entry, true, copies);
        }
    }

    /** The row has met all its partners. A withdrawal goes by those it had, since some may have expired. */
    private void settle(int row) {
        int entry = arrivals.changes().entries()[row];
        boolean adds = arrivals.adds()[row];
        if (entry != Multiset.ABSENT) {
            if (adds && arrivals.changes().decisive()[row]) {
                own.setPartners(entry, found);
            }
            if (own.partners(entry) > 0
                    ? input.showsMatched(spec.kind())
                    : padsAtOnce && input.showsUnmatched(spec.kind())) {
                emit(row, PADDING, adds, 1);
            }
        }
        found = 0;
    }

    private void emit(int row, int entry, boolean adds, long copies) {
        if (copies > 1) {
            more = Growth.ensure(more, output.count + 1);
            more[output.count] = copies - 1;
            anyRepeats = true;
        }
        signs = Growth.ensure(signs, output.count + 1, false);
        signs[output.count] = adds;
        output.add(row, entry);
    }

    private Batch gather() {
        int count = output.count;
        JoinSpec.Side side = input.side(spec);
        JoinSpec.Side other = input.other().side(spec);
        Batch kept = arrivals.rows().select(side.kept());
        int[] present = new int[count];
        int[] places = new int[count];
        int size = 0;
        for (int i = 0; i < count; i++) {
            present[size] = output.entries[i];
            places[i] = output.entries[i] == PADDING ? PADDING : size++;
        }
        Batch held = others.take(other.kept(), present, size);
        return input.beside(
                        takeOrPad(kept, side, output.rows, count),
                        size == count ? held : takeOrPad(held, other, places, count))
                .append(new BooleanVector(count, Arrays.copyOf(signs, count), null));
    }

    private static Batch takeOrPad(Batch kept, JoinSpec.Side side, int[] rows, int count) {
        Vector[] columns = new Vector[kept.width()];
        for (int i = 0; i < columns.length; i++) {
            DataType type = side.columns().get(side.kept()[i]).type();
            columns[i] = Vectors.takeOrNull(kept.column(i), type, rows, count);
        }
        return new Batch(count, columns);
    }

    /** Rows of the batch, each with an entry of the other side. */
    private static final class Pairs {
        private int[] rows = new int[0];
        private int[] entries = new int[0];
        private int count;

        void add(int row, int entry) {
            if (count == rows.length) {
                rows = Growth.ensure(rows, count + 16);
                entries = Growth.ensure(entries, count + 16);
            }
            rows[count] = row;
            entries[count++] = entry;
        }

        void clear() {
            count = 0;
        }
    }
}

package dev.mullion.function.aggregate;

import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;

/** The least or the greatest value of a type that fits a long. */
record WordExtreme(Layout layout, boolean greatest) implements Aggregator {
    @Override
    public Accumulator create() {
        return new State(new long[0], new Presence(), this);
    }

    @Override
    public Accumulator read(Batch state) {
        FlatVector values = state.column(0).flatten();
        return new State(Words.of(values, worst()), Presence.read(values), this);
    }

    @Override
    public int stateWidth() {
        return 1;
    }

    /** The word that beats none. It stands for nulls and empty groups, so that the loops need not look for them. */
    private long worst() {
        return greatest ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    /** The two zeros of a double are equal in SQL, so the one that came first stays. */
    private long better(long leader, long word) {
        if (layout == Layout.DOUBLE && Words.areZeros(leader, word)) {
            return leader;
        }
        return greatest ? Math.max(leader, word) : Math.min(leader, word);
    }

    private long best(long start, long[] words, int size) {
        long leader = start;
        for (int row = 0; row < size; row++) {
            leader = better(leader, words[row]);
        }
        return leader;
    }

    private void add(long[] best, int[] groups, long[] words, int size) {
        for (int row = 0; row < size; row++) {
            best[groups[row]] = better(best[groups[row]], words[row]);
        }
    }

    private void merge(long[] best, int[] into, long[] others, int[] from, int count) {
        for (int i = 0; i < count; i++) {
            best[into[i]] = better(best[into[i]], others[from[i]]);
        }
    }

    private static final class State implements Accumulator {
        private final WordExtreme extreme;
        private final Presence presence;
        private long[] best;

        State(long[] best, Presence presence, WordExtreme extreme) {
            this.best = best;
            this.presence = presence;
            this.extreme = extreme;
        }

        @Override
        public void ensureGroups(int groups) {
            best = Growth.ensure(best, groups, extreme.worst());
            presence.ensureGroups(groups);
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            FlatVector values = arguments.column(0).flatten();
            long[] words = Words.of(values, extreme.worst());
            if (SingleGroup.takesAll(groups, values.size())) {
                best[groups[0]] = extreme.best(best[groups[0]], words, values.size());
            } else {
                extreme.add(best, groups, words, values.size());
            }
            presence.add(groups, values.nulls(), values.size());
        }

        @Override
        public void merge(int[] into, Accumulator source, int[] from, int count) {
            State other = (State) source;
            extreme.merge(best, into, other.best, from, count);
            presence.merge(into, other.presence, from, count);
        }

        @Override
        public Batch write(int groups) {
            return new Batch(groups, result(groups));
        }

        @Override
        public Vector result(int groups) {
            return Words.toVector(extreme.layout, best, groups, presence.nulls(groups));
        }
    }
}

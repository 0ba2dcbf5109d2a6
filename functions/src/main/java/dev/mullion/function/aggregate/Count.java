package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import org.jspecify.annotations.Nullable;

/** The number of rows in which no argument is null, or with {@code onlyTrue} in which the one argument is true. */
record Count(boolean onlyTrue) implements Retractable {
    @Override
    public Accumulator create() {
        return new State(onlyTrue, new Counts());
    }

    @Override
    public Accumulator read(Batch state) {
        return new State(onlyTrue, Counts.read(state.column(0)));
    }

    @Override
    public int stateWidth() {
        return 1;
    }

    @Override
    public boolean isExact() {
        return true;
    }

    @Override
    public void retract(Accumulator accumulator, int[] groups, Batch arguments) {
        State state = (State) accumulator;
        state.counts.subtract(groups, state.skipped(arguments), arguments.size());
    }

    private record State(boolean onlyTrue, Counts counts) implements Accumulator {
        @Override
        public void ensureGroups(int groups) {
            counts.ensureGroups(groups);
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            counts.add(groups, skipped(arguments), arguments.size());
        }

        @Override
        public void merge(int[] into, Accumulator source, int[] from, int count) {
            counts.merge(into, ((State) source).counts, from, count);
        }

        @Override
        public Batch write(int groups) {
            return new Batch(groups, counts.writeCompactly(groups));
        }

        @Override
        public Vector result(int groups) {
            return counts.write(groups);
        }

        private boolean @Nullable [] skipped(Batch arguments) {
            return onlyTrue ? notTrue(arguments.column(0)) : Nulls.inAny(arguments);
        }

        private static boolean @Nullable [] notTrue(Vector condition) {
            BooleanVector flat = (BooleanVector) condition.flatten();
            boolean[] values = flat.values();
            boolean[] flags = new boolean[flat.size()];
            for (int row = 0; row < flags.length; row++) {
                flags[row] = !values[row];
            }
            return Nulls.union(flags, flat.nulls(), flags.length);
        }
    }
}

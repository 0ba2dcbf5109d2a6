package dev.mullion.function.aggregate;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;
import org.jspecify.annotations.Nullable;

/**
 * The first argument of the row that has the best key. This is {@code min_by} and {@code max_by}; {@code min} and
 * {@code max} where the value is its own key; and {@code first} and {@code last}, where all keys tie.
 *
 * @param keyLayout the layout of the keys
 * @param lastOfTies whether the last of the rows with the best key is chosen, rather than the first
 */
record Choice(DataType type, Key key, Layout keyLayout, boolean greatest, boolean lastOfTies) implements Aggregator {
    /** What a row's key is. */
    enum Key {
        /** The last argument, which may also be the first. */
        ARGUMENT,
        /** The same for every row. */
        NONE,
        /** The same for every row, but null where the value is. */
        NONE_UNLESS_NULL
    }

    static Choice ofExtreme(DataType type, boolean greatest) {
        return new Choice(type, Key.ARGUMENT, type.layout(), greatest, false);
    }

    static Choice byKey(DataType type, DataType keyType, boolean greatest) {
        return new Choice(type, Key.ARGUMENT, keyType.layout(), greatest, true);
    }

    static Choice byPosition(DataType type, boolean last, boolean ignoreNulls) {
        return new Choice(type, ignoreNulls ? Key.NONE_UNLESS_NULL : Key.NONE, Layout.BOOLEAN, true, last);
    }

    @Override
    public String options() {
        return key == Key.NONE_UNLESS_NULL ? "IGNORE NULLS" : "";
    }

    @Override
    public Accumulator create() {
        return newState();
    }

    @Override
    public Accumulator read(Batch state) {
        State read = newState();
        read.ensureGroups(state.size());
        read.offer(Rows.range(0, state.size()), state.column(0), state.column(1));
        return read;
    }

    @Override
    public int stateWidth() {
        return 2;
    }

    @Override
    public boolean isOrderSensitive() {
        return key != Key.ARGUMENT || lastOfTies;
    }

    private State newState() {
        Ranking ranking = Sortable.fitsWord(keyLayout)
                ? new WordRanking(greatest, lastOfTies)
                : new BytesRanking(greatest, lastOfTies);
        return new State(key, ranking, new ChosenValues(type));
    }

    private static Vector ties(int size, boolean @Nullable [] nulls) {
        return nulls == null
                ? Values.constant(ScalarType.BOOLEAN, false, size)
                : new BooleanVector(size, new boolean[size], nulls);
    }

    private record State(Key key, Ranking ranking, ChosenValues values) implements Accumulator {
        @Override
        public void ensureGroups(int groups) {
            ranking.ensureGroups(groups);
            values.ensureGroups(groups);
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            Vector keys = switch (key) {
                case ARGUMENT -> arguments.column(arguments.width() - 1);
                case NONE -> ties(arguments.size(), null);
                case NONE_UNLESS_NULL -> ties(arguments.size(), Nulls.inAny(arguments));
            };
            offer(groups, arguments.column(0), keys);
        }

        @Override
        public void merge(int[] into, Accumulator source, int[] from, int count) {
            State other = (State) source;
            int[] steps = new int[count];
            int won = ranking.merge(into, other.ranking, from, count, steps);
            values.copy(Rows.pick(into, steps, 0, won), other.values, Rows.pick(from, steps, 0, won), won);
        }

        @Override
        public Batch write(int groups) {
            FlatVector keys = ranking.write(groups);
            return new Batch(groups, values.write(groups), key == Key.ARGUMENT ? keys : ties(groups, keys.nulls()));
        }

        @Override
        public Vector result(int groups) {
            return values.write(groups);
        }

        void offer(int[] groups, Vector offered, Vector keys) {
            int[] rows = new int[keys.size()];
            int won = ranking.add(groups, keys, rows);
            values.set(Rows.pick(groups, rows, 0, won), offered, rows, won);
        }
    }
}

package dev.mullion.function.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import org.jspecify.annotations.Nullable;

/** A sum for each group, which is zero while the group is empty. */
sealed interface Totals permits DoubleTotals, ExactTotals {
    void ensureGroups(int groups);

    /** Adds the values that are not null. */
    void add(int[] groups, FlatVector values);

    void merge(int[] into, Totals source, int[] from, int count);

    /** The state's columns, of which the first has the given null flags. */
    Batch write(int groups, boolean @Nullable [] nulls);

    /** How a sum is kept. */
    enum Kind {
        DOUBLE,
        LONG,
        WIDE;

        /** The kind that sums values of the type without rounding, unless they are floating-point numbers. */
        static Kind of(DataType type) {
            return type.layout() == Layout.DOUBLE ? DOUBLE : type.layout() == Layout.INT128 ? WIDE : LONG;
        }

        Totals create() {
            return switch (this) {
                case DOUBLE -> new DoubleTotals();
                case LONG -> new LongTotals();
                case WIDE -> new WideTotals(new LongTotals(), new LongTotals());
            };
        }

        /** Reads the first {@link #width} columns. */
        Totals read(Batch state) {
            return switch (this) {
                case DOUBLE -> DoubleTotals.read(state);
                case LONG -> LongTotals.read(state);
                case WIDE -> new WideTotals(LongTotals.read(state), LongTotals.read(state.selectRange(2, 4)));
            };
        }

        int width() {
            return switch (this) {
                case DOUBLE -> 1;
                case LONG -> 2;
                case WIDE -> 4;
            };
        }
    }
}

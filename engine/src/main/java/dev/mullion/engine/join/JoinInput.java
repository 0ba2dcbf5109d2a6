package dev.mullion.engine.join;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.planner.plan.Join;

/** One of the two inputs of a join, and what the join's kind means for its rows. */
enum JoinInput {
    LEFT,
    RIGHT;

    static JoinInput of(int number) {
        return number == 0 ? LEFT : RIGHT;
    }

    int number() {
        return ordinal();
    }

    JoinInput other() {
        return this == LEFT ? RIGHT : LEFT;
    }

    JoinSpec.Side side(JoinSpec spec) {
        return this == LEFT ? spec.left() : spec.right();
    }

    /** Whether a row without a partner comes out alone. */
    boolean showsUnmatched(Join.Kind kind) {
        return this == LEFT ? kind.padsLeftRows() || kind == Join.Kind.ANTI : kind.padsRightRows();
    }

    /** Whether a row with a partner comes out alone. */
    boolean showsMatched(Join.Kind kind) {
        return this == LEFT && kind == Join.Kind.SEMI;
    }

    /** Columns of this side and of the other, with the left ones first. */
    Batch beside(Batch own, Batch others) {
        return this == LEFT ? own.append(others.columns()) : others.append(own.columns());
    }

    /** The output for the kept columns of rows that come out alone. */
    Batch alone(JoinSpec spec, Batch kept) {
        JoinSpec.Side other = other().side(spec);
        return beside(kept, JoinTable.nulls(other.columnsAt(other.kept()), kept.size()));
    }

    /** Marks state as this input's, in one more column. */
    Batch mark(Batch state) {
        return state.append(Values.constant(ScalarType.INT, number(), state.size()));
    }

    static JoinInput ofMarked(Batch state) {
        return of(((IntVector) state.column(state.width() - 1).flatten()).values()[0]);
    }
}

package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;

/** Binds the calls that make rows. */
final class Generators {
    private static final Condition UNSUPPORTED_GENERATOR = new Condition("UNSUPPORTED_GENERATOR", "42K0E");

    private Generators() {}

    static MullionException misplaced(String function, Clause clause) {
        return UNSUPPORTED_GENERATOR
                .sub(clause == Clause.SELECT ? "NESTED_IN_EXPRESSIONS" : "OUTSIDE_SELECT")
                .error("%s makes rows, so it stands only by itself: in a select list, or in FROM.", function);
    }
}

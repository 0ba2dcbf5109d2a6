package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.UNBOUND_SQL_PARAMETER;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import dev.mullion.planner.syntax.Expr;
import java.util.List;
import java.util.Map;

/** The values of a statement's parameter markers. A value becomes a part of the syntax, and is never read as SQL. */
record Parameters(Map<String, ? extends Expr> named, List<? extends Expr> positional) {
    static final Parameters NONE = new Parameters(Map.of(), List.of());

    /** The value of {@code :name}. */
    Expr named(String name, Position position) {
        Expr value = named.get(name);
        if (value == null) {
            throw missing(":" + name, !positional.isEmpty(), position);
        }
        return value;
    }

    /** The value of the {@code ?} that has {@code index} others before it. */
    Expr positional(int index, Position position) {
        if (index >= positional.size()) {
            throw missing("? number " + (index + 1), !named.isEmpty(), position);
        }
        return positional.get(index);
    }

    private static MullionException missing(String marker, boolean hasOtherKind, Position position) {
        MullionException error = UNBOUND_SQL_PARAMETER
                .error("The parameter %s has no value.", marker)
                .at(position);
        return hasOtherKind ? error.hint("A map gives values to :name markers, and a list to ? markers.") : error;
    }
}

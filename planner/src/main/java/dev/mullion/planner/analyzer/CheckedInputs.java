package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The checked queries that one analysis has read, and the columns that each use of them got. */
final class CheckedInputs {
    private record Use(CheckedQuery query, ScopeEntries entries) {}

    private final boolean isOutline;
    private final List<Use> uses = new ArrayList<>();

    private final boolean isNested;

    private CheckedInputs(boolean isOutline, boolean isNested) {
        this.isNested = isNested;
        this.isOutline = isOutline;
    }

    /** For an analysis that only checks, and so needs no more of an input than its columns. */
    static CheckedInputs inOutline() {
        return new CheckedInputs(true, false);
    }

    static CheckedInputs inFull() {
        return new CheckedInputs(false, false);
    }

    CheckedInputs nested() {
        return new CheckedInputs(isOutline, true);
    }

    /** Whether the next input is the first of an outline, and so may keep the columns that it was checked with. */
    boolean mayKeepColumns() {
        return isOutline && !isNested && uses.isEmpty();
    }

    boolean isOutline() {
        return isOutline;
    }

    void add(CheckedQuery query, ScopeEntries entries) {
        uses.add(new Use(query, entries));
    }

    /** Where the columns of the analysis's result come from. */
    Lineage lineageOf(ScopeEntries result) {
        return new Lineage(uses.stream()
                .map(use -> Lineage.byColumn(use.query, use.entries, result))
                .toList());
    }

    /**
     * The positions at which the analysis's result may differ from the one that was checked. What both have taken
     * unchanged from the first input has been compared there.
     */
    IntStream doubtful(ScopeEntries result, ScopeEntries checked) {
        if (uses.isEmpty()) {
            return IntStream.range(0, result.size());
        }
        Use first = uses.getFirst();
        return IntStream.concat(result.differencesFrom(first.entries), checked.differencesFrom(first.query.entries()))
                .filter(position -> position < result.size());
    }

    /**
     * The column that a reference means among the {@code visible} ones. If both sides of a join descend from its
     * origin, it is the side that is fewer steps away.
     */
    @Nullable
    Column find(Expr.Origin origin, String name, Scope visible) {
        Lineage.Trace nearest = null;
        Column found = null;
        for (Use use : uses) {
            Lineage.Trace trace = Lineage.trace((CheckedQuery) origin.query(), origin.column(), use.query);
            Column column = trace == null
                    ? null
                    : visible.own(use.entries.get(trace.column()).column());
            if (trace != null && column != null) {
                found = nearest == null || trace.steps() < nearest.steps() ? column : found;
                nearest = Lineage.Trace.nearer(nearest, trace, column.equals(found));
            }
        }
        if (nearest != null && nearest.isAmbiguous()) {
            throw Condition.AMBIGUOUS_COLUMN_REFERENCE
                    .error("The column %s is on both sides of a join.", Quoting.name(name))
                    .hint("Give the sides names with alias(), and write col(\"side." + name + "\").");
        }
        return found;
    }
}

package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.MISSING_WINDOW_SPECIFICATION;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Spelling;
import dev.mullion.planner.parser.SqlGrammar.FrameBoundContext;
import dev.mullion.planner.parser.SqlGrammar.FrameContext;
import dev.mullion.planner.parser.SqlGrammar.NamedWindowContext;
import dev.mullion.planner.parser.SqlGrammar.OrderByContext;
import dev.mullion.planner.parser.SqlGrammar.SortKeyContext;
import dev.mullion.planner.parser.SqlGrammar.WindowContext;
import dev.mullion.planner.syntax.Ordering;
import dev.mullion.planner.syntax.WindowSpec;
import dev.mullion.planner.syntax.WindowSpec.Bound;
import dev.mullion.planner.syntax.WindowSpec.Side;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds what follows OVER and ORDER BY, and keeps the named windows of the selects being built. */
final class WindowBuilder {
    private final Source source;
    private final ExpressionBuilder expressions;
    private final Deque<Map<String, WindowSpec>> scopes = new ArrayDeque<>();

    WindowBuilder(Source source, ExpressionBuilder expressions) {
        this.source = source;
        this.expressions = expressions;
    }

    /** Puts the windows of a WINDOW clause in scope until {@link #close}. */
    void open(List<NamedWindowContext> clause) {
        Map<String, WindowSpec> named = new LinkedHashMap<>();
        scopes.push(named);
        // Those that only rename another come second, because the other may be defined after them.
        for (boolean renames : new boolean[] {false, true}) {
            for (NamedWindowContext window : clause) {
                String name = Names.of(window.name());
                if ((window.window().name() != null) == renames && named.put(name, window(window.window())) != null) {
                    throw Condition.INVALID_SQL_SYNTAX
                            .sub("REPETITIVE_WINDOW_DEFINITION")
                            .error("The window %s is defined twice.", name)
                            .at(source.at(window.name()));
                }
            }
        }
    }

    void close() {
        scopes.pop();
    }

    WindowSpec window(WindowContext tree) {
        if (tree.name() != null) {
            return named(tree);
        }
        return new WindowSpec(
                expressions.expressions(tree.expressions()), orderBy(tree.orderBy()), frame(tree.frame()));
    }

    List<Ordering> orderBy(@Nullable OrderByContext tree) {
        return sortKeys(tree == null ? List.of() : tree.sortKey());
    }

    List<Ordering> sortKeys(List<SortKeyContext> written) {
        List<Ordering> keys = new ArrayList<>();
        for (SortKeyContext key : written) {
            boolean ascending = key.DESC() == null;
            boolean nullsFirst = key.NULLS() == null ? ascending : key.FIRST() != null;
            keys.add(new Ordering(expressions.expression(key.expression()), ascending, nullsFirst));
        }
        return keys;
    }

    private WindowSpec named(WindowContext tree) {
        String name = Names.of(tree.name());
        Map<String, WindowSpec> named = scopes.isEmpty() ? Map.of() : scopes.getFirst();
        WindowSpec window = named.get(name);
        if (window == null) {
            MullionException error = MISSING_WINDOW_SPECIFICATION
                    .error("No WINDOW clause of this SELECT defines %s.", name)
                    .at(source.at(tree));
            throw named.isEmpty()
                    ? error
                    : error.hint("Closest names: " + String.join(", ", Spelling.closest(name, named.keySet())) + ".");
        }
        return window;
    }

    private WindowSpec.@Nullable Frame frame(@Nullable FrameContext tree) {
        if (tree == null) {
            return null;
        }
        Bound end = tree.BETWEEN() == null ? Bound.CURRENT_ROW : bound(tree.frameBound(1));
        return new WindowSpec.Frame(tree.ROWS() != null, bound(tree.frameBound(0)), end);
    }

    private Bound bound(FrameBoundContext tree) {
        if (tree.CURRENT() != null) {
            return Bound.CURRENT_ROW;
        }
        return new Bound(
                tree.PRECEDING() != null ? Side.PRECEDING : Side.FOLLOWING, expressions.optional(tree.expression()));
    }
}

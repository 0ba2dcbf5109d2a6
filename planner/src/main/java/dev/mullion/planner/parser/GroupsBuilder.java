package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.PARSE_SYNTAX_ERROR;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Position;
import dev.mullion.planner.parser.SqlGrammar.GroupByContext;
import dev.mullion.planner.parser.SqlGrammar.GroupingKeyContext;
import dev.mullion.planner.parser.SqlGrammar.GroupingSetContext;
import dev.mullion.planner.parser.SqlGrammar.GroupingSetsContext;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds one GROUP BY clause, with its ROLLUP, CUBE and nested GROUPING SETS written out as one list of sets. */
final class GroupsBuilder {
    /** Each row is aggregated once for each set. This allows a CUBE of twelve keys. */
    private static final int MAX_SETS = 4096;

    private final Source source;
    private final ExpressionBuilder expressions;
    private final List<Expr> keys = new ArrayList<>();
    private boolean hasSets;

    GroupsBuilder(Source source, ExpressionBuilder expressions) {
        this.source = source;
        this.expressions = expressions;
    }

    Relation.Groups groups(GroupByContext tree) {
        List<BitSet> sets = tree.WITH() == null && tree.groupingSets() == null ? combined(tree) : fromSuffix(tree);
        return new Relation.Groups(keys, hasSets ? sets : List.of());
    }

    /** {@code a, ROLLUP (b, c)}: each way to take one set from each item. */
    private List<BitSet> combined(GroupByContext tree) {
        List<BitSet> sets = List.of(new BitSet());
        for (GroupingKeyContext item : tree.groupingKey()) {
            sets = product(sets, sets(item, false), source.at(item));
        }
        return sets;
    }

    /** {@code a, b WITH ROLLUP} and {@code a, b GROUPING SETS (...)}. */
    private List<BitSet> fromSuffix(GroupByContext tree) {
        List<BitSet> items = new ArrayList<>();
        for (GroupingKeyContext item : tree.groupingKey()) {
            if (item.expression() == null) {
                throw PARSE_SYNTAX_ERROR
                        .error("Only plain keys can stand before WITH ROLLUP, WITH CUBE or a last GROUPING SETS.")
                        .at(source.at(item));
            }
            items.add(add(List.of(expressions.expression(item.expression()))));
        }
        if (tree.groupingSets() != null) {
            return listed(tree.groupingSets());
        }
        return tree.CUBE() != null ? cube(items, source.at(tree)) : rollup(items, source.at(tree));
    }

    /** Inside GROUPING SETS, {@code (a, b)} is a set of two keys. Elsewhere it is one key, a struct. */
    private List<BitSet> sets(GroupingKeyContext tree, boolean isListed) {
        if (tree.groupingSets() != null) {
            return listed(tree.groupingSets());
        }
        Expr key = expressions.expression(tree.expression());
        if (key instanceof Expr.Call call
                && (call.name().equals("rollup") || call.name().equals("cube"))
                && !call.arguments().isEmpty()
                && call.modifiers().equals(Expr.Modifiers.NONE)) {
            List<BitSet> items = new ArrayList<>();
            call.arguments().forEach(item -> items.add(addSet(item)));
            return call.name().equals("cube") ? cube(items, call.position()) : rollup(items, call.position());
        }
        return List.of(isListed ? addSet(key) : add(List.of(key)));
    }

    private List<BitSet> listed(GroupingSetsContext tree) {
        hasSets = true;
        List<BitSet> sets = new ArrayList<>();
        for (GroupingSetContext set : tree.groupingSet()) {
            sets.addAll(set.groupingKey() == null ? List.of(new BitSet()) : sets(set.groupingKey(), true));
            checkCount(sets.size(), source.at(set));
        }
        return sets;
    }

    private List<BitSet> rollup(List<BitSet> items, @Nullable Position position) {
        hasSets = true;
        checkCount(items.size() + 1, position);
        List<BitSet> sets = new ArrayList<>(List.of(new BitSet()));
        items.forEach(item -> sets.add(union(sets.getLast(), item)));
        return sets.reversed();
    }

    private List<BitSet> cube(List<BitSet> items, @Nullable Position position) {
        hasSets = true;
        List<BitSet> sets = List.of(new BitSet());
        for (BitSet item : items) {
            sets = product(sets, List.of(item, new BitSet()), position);
        }
        return sets;
    }

    private BitSet addSet(Expr set) {
        return add(set instanceof Expr.Row row ? row.values() : List.of(set));
    }

    private BitSet add(List<Expr> more) {
        BitSet indexes = new BitSet();
        indexes.set(keys.size(), keys.size() + more.size());
        keys.addAll(more);
        return indexes;
    }

    private static List<BitSet> product(List<BitSet> firsts, List<BitSet> seconds, @Nullable Position position) {
        checkCount(firsts.size() * seconds.size(), position);
        return firsts.stream()
                .flatMap(first -> seconds.stream().map(second -> union(first, second)))
                .toList();
    }

    private static BitSet union(BitSet first, BitSet second) {
        BitSet both = (BitSet) first.clone();
        both.or(second);
        return both;
    }

    private static void checkCount(int sets, @Nullable Position position) {
        if (sets > MAX_SETS) {
            throw Condition.LIMIT_EXCEEDED
                    .error("This GROUP BY has more than %d grouping sets.", MAX_SETS)
                    .at(position);
        }
    }
}

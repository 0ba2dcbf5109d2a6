package dev.mullion;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import dev.mullion.planner.analyzer.CheckedQuery;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Ordering;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Lets a filter or a sort read columns that the selects before it have left out, as Spark does. Those selects are built
 * again with all that they could pass on, and the extra columns are dropped afterwards.
 */
final class DroppedColumns {
    private static final int MAX_STEPS = 100;

    private DroppedColumns() {}

    static DataFrame sort(DataFrame frame, List<Ordering> keys) {
        try {
            return reach(frame, input -> new Relation.Sort(input, keys, null));
        } catch (MullionException invalid) {
            // Directly above its groups, as in SQL, a sort may also hold aggregates.
            if (!(frame.query.relation().orElse(null) instanceof Relation.Select select)) {
                throw invalid;
            }
            return retry(
                    invalid,
                    () -> frame.then(new Relation.Sort(select, keys, null)).standingFor(frame));
        }
    }

    static DataFrame reach(DataFrame frame, UnaryOperator<Relation> step) {
        try {
            return frame.then(step.apply(frame.input()));
        } catch (MullionException invalid) {
            return retry(invalid, () -> {
                DataFrame wide = frame.then(step.apply(widened(frame, MAX_STEPS).input()));
                List<Expr.Name> shown =
                        wide.query.references().subList(0, frame.query.columns().size());
                return frame.then(Relation.Select.of(wide.input(), shown));
            });
        }
    }

    private static DataFrame retry(MullionException first, Supplier<DataFrame> attempt) {
        try {
            return attempt.get();
        } catch (MullionException again) {
            throw first;
        }
    }

    /** The same rows and leading columns, followed by the columns that were dropped on the way. */
    private static DataFrame widened(DataFrame frame, int steps) {
        UnaryOperator<Relation> wider = input -> input
                        instanceof Relation.Checked(CheckedQuery below, Position position)
                ? widened(new DataFrame(frame.session, below), steps - 1).input()
                : input;
        Relation wide = switch (steps == 0 ? null : frame.query.relation().orElse(null)) {
            case Relation.Select select
            when !select.distinct() && select.groupBy().isEmpty() && select.having() == null ->
                Relation.Select.of(
                        wider.apply(select.input()),
                        Stream.concat(select.items().stream(), Stream.of(Syntax.STAR))
                                .toList());
            case Relation.Filter filter -> new Relation.Filter(wider.apply(filter.input()), filter.condition(), null);
            case Relation.Sort sort -> new Relation.Sort(wider.apply(sort.input()), sort.keys(), null);
            case Relation.Limit limit ->
                new Relation.Limit(wider.apply(limit.input()), limit.count(), limit.offset(), null);
            case null, default -> null;
        };
        try {
            return wide == null
                    ? frame
                    : withoutRepeats(new DataFrame(frame.session, frame.query.rewritten(wide)), frame);
        } catch (MullionException aggregates) {
            return frame;
        }
    }

    /** A dropped column whose name has been given to another keeps no name, and only its references find it. */
    private static DataFrame withoutRepeats(DataFrame wide, DataFrame original) {
        List<String> shown = original.schema().names();
        if (!wide.schema().names().subList(0, shown.size()).equals(shown)) {
            return original;
        }
        Set<Object> columns = new HashSet<>();
        Set<String> names = new HashSet<>();
        List<Expr> items = new ArrayList<>();
        Iterator<Expr.Name> references = wide.query.references().iterator();
        wide.query.columns().forEach(column -> {
            Expr.Name reference = references.next();
            boolean isShown = items.size() < shown.size();
            if (columns.add(column) || isShown) {
                boolean isFree = names.add(Reshaping.fold(wide, column.name()));
                items.add(isFree || isShown ? reference : new Expr.Alias(reference, "", null));
            }
        });
        return wide.then(Relation.Select.of(wide.input(), items)).standingFor(original);
    }
}

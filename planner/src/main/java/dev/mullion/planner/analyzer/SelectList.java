package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.AMBIGUOUS_LATERAL_COLUMN_ALIAS;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.syntax.Depth;
import dev.mullion.planner.syntax.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The bound items of a select list. An item can read the aliases before it, where the input has no such name. */
final class SelectList {
    private static final int FEW_LAYERS = 64;

    private final Block block;
    private final List<Named<Expression>> outputs = new ArrayList<>();
    private final Map<String, List<Column>> aliases = new HashMap<>();
    private final List<Generator> generators = new ArrayList<>();

    /** The value of each output that is not simply a column from below. */
    private final Map<Column, Expression> computed = new HashMap<>();

    SelectList(Block block) {
        this.block = block;
    }

    /** The plan with more columns. */
    static Plan extend(Plan plan, List<Named<Expression>> more) {
        List<Named<Expression>> kept =
                plan.columns().stream().distinct().map(Named::keep).toList();
        return new Project(plan, Lists.concat(kept, more));
    }

    void bind(List<Expr> items) {
        ExpressionBinder binder = new ExpressionBinder(block, Clause.SELECT, this::find);
        // An item may name the time window that a later item makes.
        for (Expr item : items) {
            if (TimeWindowCall.isCall(item.unaliased())) {
                binder.bind(item.unaliased());
            }
        }
        for (Expr item : items) {
            if (item instanceof Expr.Star star) {
                Stars.expand(star, binder).forEach(column -> add(column.name(), column.value()));
                continue;
            }
            Expr value = item instanceof Expr.MultiAlias several ? several.value() : item.unaliased();
            if (value instanceof Expr.Call call && Generators.isGenerator(call.name())) {
                addGenerator(Generator.bind(call, false, binder), item);
                continue;
            }
            Bound bound = binder.bind(item.unaliased());
            add(GeneratedNames.item(item, bound, block.input), bound.value());
            if (item instanceof Expr.Alias alias) {
                addAlias(alias.name(), outputs.getLast().column());
            }
        }
    }

    private void addGenerator(Generator generator, Expr item) {
        List<String> names = switch (item) {
            case Expr.MultiAlias several -> several.names();
            case Expr.Alias alias -> List.of(alias.name());
            default -> List.of();
        };
        try {
            generators.add(generator.named(names));
        } catch (MullionException error) {
            throw error.at(item.position());
        }
        if (block.overCalls.areReadBy(inline(generator.rows()))) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("A generator cannot read an OVER call of the same select list.")
                    .at(item.position())
                    .hint("Compute it in a subquery.");
        }
        for (Column column : generators.getLast().columns()) {
            add(column, column);
            if (!names.isEmpty()) {
                addAlias(column.name(), column);
            }
        }
    }

    private void addAlias(String name, Column column) {
        aliases.computeIfAbsent(block.environment.fold(name), same -> new ArrayList<>())
                .add(column);
        block.aliases.add(Quoting.name(name));
    }

    /** The plan with the rows that the generators make, and {@code rewrite} applied to their arguments. */
    Plan generate(Plan input, UnaryOperator<Expression> rewrite) {
        block.environment.limits().stack(generators.size(), "generators");
        Plan plan = input;
        for (Generator generator : generators) {
            plan = generator.over(plan, rows -> rewrite.apply(inline(rows)));
        }
        return plan;
    }

    boolean generatorsReadSubqueries() {
        return generators.stream().anyMatch(generator -> block.groupSubqueries.areReadBy(inline(generator.rows())));
    }

    /** The outputs, with each generator's arguments in place of its columns. */
    List<Expression> beforeGenerators() {
        List<Expression> values = new ArrayList<>(columns());
        for (Generator generator : generators) {
            values.removeIf(value -> !Collections.disjoint(inline(value).columns(), generator.columns()));
            values.addAll(generator.arguments());
        }
        return values;
    }

    List<Column> columns() {
        return Named.columns(outputs);
    }

    List<Expression> values() {
        return Named.values(outputs);
    }

    /** The expression with each output that it reads replaced by its value, for use below the projection. */
    Expression inline(Expression expression) {
        if (expression instanceof Column column && computed.containsKey(column)) {
            block.environment.limits().expand();
            return inline(computed.get(column));
        }
        Depth depth = block.environment.limits().depth;
        depth.enter(1, null);
        Expression inlined = expression.mapChildren(this::inline);
        depth.leave(1);
        return inlined;
    }

    /**
     * Computes the outputs, with {@code rewrite} applied to them, and passes on {@code extra}. An output that reads
     * another is computed in a projection above that one's.
     */
    Plan project(Plan input, UnaryOperator<Expression> rewrite, Set<Column> extra) {
        List<List<Named<Expression>>> layers = new ArrayList<>();
        Map<Column, Integer> layerOf = new HashMap<>();
        List<Named<Expression>> rewritten = new ArrayList<>();
        boolean readsOutputs = false;
        for (Named<Expression> output : outputs) {
            int layer = 0;
            for (Column read : output.value().columns()) {
                layer = Math.max(layer, layerOf.getOrDefault(read, -1) + 1);
            }
            readsOutputs |= layer > 0;
            rewritten.add(new Named<>(output.column(), rewrite.apply(output.value())));
            if (!output.column().equals(output.value())) {
                if (layer == layers.size()) {
                    layers.add(new ArrayList<>());
                }
                layers.get(layer).add(rewritten.getLast());
                layerOf.put(output.column(), layer);
            }
        }
        Plan plan = input;
        if (readsOutputs) {
            block.environment.limits().stack(layers.size());
            for (List<Named<Expression>> layer : layers) {
                Plan merged = layers.size() > FEW_LAYERS && plan instanceof Project below
                        ? Projections.merged(below, layer)
                        : null;
                plan = merged != null ? merged : extend(plan, layer);
            }
            rewritten.replaceAll(output -> Named.keep(output.column()));
        }
        Set<Column> present = new HashSet<>(columns());
        for (Column column : extra) {
            if (present.add(column)) {
                rewritten.add(Named.keep(column));
            }
        }
        return new Project(plan, rewritten);
    }

    private void add(String name, Expression value) {
        GroupingSets sets = block.groupingSets;
        if (sets != null && sets.readsOptionalKey(value)) {
            // Groups leave a constant as it is, but an item that is an optional key must be null in some of them.
            Column optional = sets.optionalKeys().get(value);
            Expression grouped = value.columns().isEmpty() && optional != null ? optional : value;
            add(Column.fresh(name, value.type(), true), grouped);
        } else {
            add(Named.as(name, value).column(), value);
        }
    }

    private void add(Column column, Expression value) {
        if (!column.equals(value)) {
            computed.put(column, value);
        }
        outputs.add(new Named<>(column, value));
    }

    private @Nullable Reference find(Expr.Name name, Clause where) {
        Reference column = block.find(name);
        String first = name.parts().getFirst();
        List<Column> earlier = aliases.get(block.environment.fold(first));
        if (column != null || earlier == null) {
            return column;
        }
        if (earlier.size() > 1) {
            throw AMBIGUOUS_LATERAL_COLUMN_ALIAS.error(
                    "More than one item before this is named %s.", Quoting.name(first));
        }
        if (where != Clause.SELECT) {
            throw Condition.UNSUPPORTED_FEATURE
                    .sub(
                            where == Clause.OVER
                                    ? "LATERAL_COLUMN_ALIAS_IN_WINDOW"
                                    : "LATERAL_COLUMN_ALIAS_IN_AGGREGATE_FUNC")
                    .error("The alias %s cannot be used inside an aggregate or an OVER call.", Quoting.name(first))
                    .hint("Repeat its expression, or name it in a subquery.");
        }
        return new Reference(earlier.getFirst(), 1, "lateralAliasReference(" + first + ")");
    }
}

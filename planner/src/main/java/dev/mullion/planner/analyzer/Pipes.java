package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.GROUP_BY_POS_OUT_OF_RANGE;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Resolves the pipe operators that compute columns. Each is a select, whose result keeps the names of its tables. */
final class Pipes {
    private static final Condition HAS_AGGREGATE = new Condition("PIPE_OPERATOR_CONTAINS_AGGREGATE_FUNCTION", "0A000");
    private static final Condition LACKS_AGGREGATE =
            new Condition("PIPE_OPERATOR_AGGREGATE_EXPRESSION_CONTAINS_NO_AGGREGATE_FUNCTION", "0A000");

    private Pipes() {}

    static Resolved select(Relation.PipeSelect pipe, Environment environment) {
        Resolved input = Relations.resolveInput(pipe.select().input(), environment);
        return withoutAggregates(pipe.select(), input, environment);
    }

    static Resolved set(Relation.PipeSet pipe, Environment environment) {
        Resolved input = Relations.resolveInput(pipe.input(), environment);
        Expr.Name name =
                new Expr.Name(List.of(pipe.value().name()), pipe.value().position());
        Expression old = new Block(environment, input.scope())
                .binder(Clause.SELECT)
                .bind(name)
                .value();
        List<Expr> items = List.of(new Expr.Star(List.of(), List.of(), null), pipe.value());
        Relation.Select select =
                new Relation.Select(pipe.input(), false, items, Relation.Groups.NONE, null, pipe.position());
        Resolved both = withoutAggregates(select, input, environment);
        List<Scope.Entry> entries = new ArrayList<>(both.scope().entries());
        Scope.Entry value = entries.removeLast();
        entries.replaceAll(entry -> entry.column().equals(old)
                        && environment.same(entry.column().name(), pipe.value().name())
                ? value
                : entry);
        return new Resolved(both.plan(), new Scope(entries, environment));
    }

    static Resolved aggregate(Relation.PipeAggregate pipe, Environment environment) {
        Resolved input = Relations.resolveInput(pipe.input(), environment);
        List<Column> columns = input.scope().columns();
        List<Expr> items = new ArrayList<>();
        List<Expr> positions = new ArrayList<>();
        for (Expr key : pipe.keys()) {
            // Unlike in a select, a position counts the columns of the input.
            OptionalInt position = OrderBy.position(key, columns.size(), GROUP_BY_POS_OUT_OF_RANGE);
            items.add(
                    position.isEmpty()
                            ? key
                            : new Expr.Name(
                                    List.of(columns.get(position.getAsInt()).name()), key.position()));
            positions.add(new Expr.Literal(items.size(), ScalarType.INT, key.position()));
        }
        items.addAll(pipe.aggregates());
        Relation.Select select = new Relation.Select(
                pipe.input(), false, items, new Relation.Groups(positions, List.of()), null, pipe.position());
        SelectBlock block = new SelectBlock(select, input, environment);
        if (block.aggregating().lastIndexOf(false) >= positions.size()) {
            throw LACKS_AGGREGATE
                    .error("Each item of AGGREGATE needs an aggregate function.")
                    .hint("Keys come after GROUP BY.");
        }
        return qualified(block.resolve(List.of()), input);
    }

    private static Resolved withoutAggregates(Relation.Select select, Resolved input, Environment environment) {
        boolean extendsWideRows = ColumnEdits.isWide(input.scope().entries(), environment) && onlyAdds(select);
        List<Expr> items = select.items();
        SelectBlock block = new SelectBlock(
                extendsWideRows ? Relation.Select.of(select.input(), items.subList(1, items.size())) : select,
                input,
                environment);
        if (block.hasAggregates()) {
            throw HAS_AGGREGATE.error("An aggregate function needs the operator |> AGGREGATE.");
        }
        Resolved result = qualified(block.resolve(List.of()), input);
        return extendsWideRows ? ColumnEdits.extend(input, result, environment) : result;
    }

    private static boolean onlyAdds(Relation.Select select) {
        return !select.distinct()
                && select.items().getFirst() instanceof Expr.Star star
                && star.qualifier().isEmpty()
                && star.except().isEmpty();
    }

    private static Resolved qualified(Resolved result, Resolved input) {
        return new Resolved(result.plan(), input.scope().passedOn(result.scope().columns()));
    }
}

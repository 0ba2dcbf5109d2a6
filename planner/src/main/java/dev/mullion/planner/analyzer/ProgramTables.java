package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.expression.Call;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Ordering;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Relation.Argument;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Resolves a call of a program's table function. It is a generator over the rows of its table, or over one row. */
record ProgramTables(Relation.TableFunction call, Environment environment) {
    private static final Condition TOO_MANY_TABLES =
            new Condition("TABLE_VALUED_FUNCTION_TOO_MANY_TABLE_ARGUMENTS", "54023");
    private static final Condition INCOMPATIBLE =
            new Condition("TABLE_VALUED_FUNCTION_REQUIRED_METADATA_INCOMPATIBLE_WITH_CALL", "22023");
    private static final FunctionDefinition ROWS = FunctionDefinition.named("table")
            .arguments(2)
            .scalar(call -> Call.of("table", call.type(0), new TableBinder.Rows(), call.arguments()));
    private static final List<Expr> ALL = List.of(new Expr.Star(List.of(), List.of(), null));

    /** Empty if the function is not a program's. */
    static Optional<Resolved> resolve(Relation.TableFunction call, Environment environment) {
        return Optional.ofNullable(call.own())
                .or(() -> environment.catalog().temporaryFunction(call.name().toLowerCase(Locale.ROOT)))
                .filter(function -> function.binder() instanceof TableBinder)
                .map(new ProgramTables(call, environment)::resolve);
    }

    private Resolved resolve(FunctionDefinition function) {
        List<Argument.Rows> tables = call.arguments().stream()
                .filter(ProgramTables::isTable)
                .map(Argument.Rows.class::cast)
                .toList();
        if (tables.size() > 1) {
            throw TOO_MANY_TABLES.error("%s takes at most one table.", call.name());
        }
        if (tables.isEmpty()) {
            return Generators.rowsOf(
                    written(function, ALL, List.of()), Block.withoutInput(environment), Inline.ONE_ROW);
        }
        Argument.Rows table = tables.getFirst();
        Block trial = new Block(
                environment, Relations.resolveInput(table.rows(), environment).scope());
        CallBinder calls = new CallBinder(trial.binder(Clause.GENERATOR));
        Expr.Call whole = written(function, ALL, List.of());
        TableBinder.Demand demand =
                ((TableBinder) function.binder()).prepare(calls.invocation(whole, calls.arguments(whole)));

        Argument.Partitions partitions = either(table.partitions(), demand.partitions());
        Resolved input = Relations.resolveInput(arranged(table.rows(), partitions), environment);
        List<Expr> select = demand.select().isEmpty() ? ALL : demand.select();
        return Generators.rowsOf(
                written(function.withBinder(demand.binder()), select, partitions.keys()),
                new Block(environment, input.scope()),
                input.plan());
    }

    private static boolean isTable(Argument argument) {
        return argument instanceof Argument.Rows rows && rows.isTable();
    }

    private Argument.Partitions either(Argument.Partitions written, Argument.Partitions wanted) {
        if (!written.equals(Argument.Partitions.ANY) && !wanted.equals(Argument.Partitions.ANY)) {
            throw INCOMPATIBLE.error("%s partitions its table itself, so the call cannot.", call.name());
        }
        return written.equals(Argument.Partitions.ANY) ? wanted : written;
    }

    private static Relation arranged(Relation rows, Argument.Partitions partitions) {
        if (partitions.equals(Argument.Partitions.ANY)) {
            return rows;
        }
        if (partitions.keys().isEmpty() && !partitions.isSingle()) {
            throw Condition.INVALID_PARAMETER_VALUE.error(
                    "ORDER BY of a table needs PARTITION BY or WITH SINGLE PARTITION.");
        }
        List<Ordering> keys = partitions.keys().stream()
                .map(key -> new Ordering(key, true, true))
                .toList();
        Relation spread = keys.isEmpty()
                ? new Relation.Repartition(rows, Relation.Spread.COALESCE, 1, keys, null)
                : new Relation.Repartition(rows, Relation.Spread.HASH, null, keys, null);
        return new Relation.SortWithinPartitions(spread, Lists.concat(keys, partitions.order()), null);
    }

    private Expr.Call written(FunctionDefinition function, List<Expr> select, List<Expr> keys) {
        Expr row = new Expr.Call("struct", select, null);
        Expr key =
                new Expr.Call("struct", Lists.concat(keys, List.of(new Expr.Literal(0, ScalarType.INT, null))), null);
        Expr table = new Expr.Call("table", List.of(row, key), Expr.Modifiers.NONE, ROWS, null);
        List<Expr> arguments = call.arguments().stream()
                .map(each -> isTable(each) ? new Argument.Value(each.parameter(), table, each.position()) : each)
                .map(Generators::value)
                .toList();
        return new Expr.Call(call.name(), arguments, Expr.Modifiers.NONE, function, call.position());
    }
}

package dev.mullion.planner.analyzer;

import static dev.mullion.columns.error.Condition.UNEXPECTED_INPUT_TYPE;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.WindowClock;
import dev.mullion.planner.stream.WindowTime;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation.Argument;
import java.util.List;

/** Resolves TUMBLE, HOP, CUMULATE or SESSION in FROM: the rows of a table, each beside its windows. */
record WindowTableFunction(WindowKind kind, Environment environment) {
    Resolved resolve(List<Argument> written) {
        TableArguments arguments = new TableArguments(kind.name(), parameters(), written);
        Argument.Rows data = arguments.rows("DATA");
        if (data.partitions().isSingle() || !data.partitions().order().isEmpty()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("%s takes neither ORDER BY nor WITH SINGLE PARTITION.", kind.name())
                    .at(data.position());
        }
        Resolved input = Relations.resolveInput(data.rows(), environment);
        ExpressionBinder binder = new Block(environment, input.scope()).binder(Clause.TIME_WINDOW);
        Expression time = kind.time(described(arguments.value("TIMECOL")), binder);
        TimeWindows.Shape shape = kind.shape(
                time,
                kind.lengths().stream().map(arguments::value).toList(),
                arguments.has("OFFSET") ? arguments.value("OFFSET") : null,
                binder);
        WindowClock clock = WindowClock.flink(time, environment.context().zone());
        TimeWindows windows = TimeWindows.of(
                time, partitioned(shape, data.partitions().keys(), binder), clock, "window_start", "window_end");
        Expression lastInstant = WindowTime.of(windows);
        Column windowTime = Column.fresh("window_time", lastInstant);
        Plan plan = SelectList.extend(
                new AssignWindows(input.plan(), windows), List.of(new Named<>(windowTime, lastInstant)));
        List<Column> columns =
                Lists.concat(input.scope().columns(), List.of(windows.start(), windows.end(), windowTime));
        return new Resolved(plan, Scope.of(columns, List.of(), environment));
    }

    private List<String> parameters() {
        List<String> required = Lists.concat(List.of("DATA", "TIMECOL"), kind.lengths());
        return kind == WindowKind.SESSION ? required : Lists.append(required, "OFFSET");
    }

    private Expr described(Expr descriptor) {
        if (descriptor instanceof Expr.Call call
                && call.name().equals("descriptor")
                && call.modifiers().equals(Expr.Modifiers.NONE)
                && call.arguments().size() == 1
                && call.arguments().getFirst() instanceof Expr.Name column) {
            return column;
        }
        MullionException error = UNEXPECTED_INPUT_TYPE
                .error("%s needs its one time column here, as in DESCRIPTOR(ts).", kind)
                .at(descriptor.position());
        throw kind == WindowKind.SESSION ? error.hint("Several keys are written PARTITION BY (a, b).") : error;
    }

    private TimeWindows.Shape partitioned(TimeWindows.Shape shape, List<Expr> partitionBy, ExpressionBinder binder) {
        if (shape instanceof TimeWindows.Session own) {
            List<Expression> keys = Bound.values(binder.bindAll(partitionBy));
            keys.forEach(Grouping::checkKey);
            return new TimeWindows.MergedSession(own, keys);
        }
        if (!partitionBy.isEmpty()) {
            throw UNEXPECTED_INPUT_TYPE
                    .error("%s takes no PARTITION BY, since its windows are the same for all keys.", kind)
                    .at(partitionBy.getFirst().position());
        }
        return shape;
    }
}

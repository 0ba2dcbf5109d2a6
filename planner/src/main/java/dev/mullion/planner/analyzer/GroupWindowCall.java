package dev.mullion.planner.analyzer;

import static dev.mullion.columns.error.Condition.WRONG_NUM_ARGS;
import static dev.mullion.planner.analyzer.AnalysisConditions.MISSING_GROUP_BY;
import static dev.mullion.planner.analyzer.AnalysisConditions.UNSUPPORTED_EXPR_FOR_OPERATOR;

import dev.mullion.columns.error.MullionException;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.WindowClock;
import dev.mullion.planner.stream.WindowTime;
import dev.mullion.planner.syntax.Expr;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A call of TUMBLE, HOP or SESSION as a key of GROUP BY, or of a function such as TUMBLE_END that reads that key.
 *
 * @param part what follows the kind in the function's name, which for the key itself is nothing
 */
record GroupWindowCall(Expr.Call call, WindowKind kind, String part) {
    private static final List<WindowKind> KINDS = List.of(WindowKind.TUMBLE, WindowKind.HOP, WindowKind.SESSION);
    private static final List<String> PARTS = List.of("", "_START", "_END", "_ROWTIME", "_PROCTIME");

    static Optional<GroupWindowCall> of(Expr expr) {
        if (expr instanceof Expr.Call call) {
            String name = call.name().toUpperCase(Locale.ROOT);
            for (WindowKind kind : KINDS) {
                if (name.startsWith(kind.name())
                        && PARTS.contains(name.substring(kind.name().length()))) {
                    return Optional.of(new GroupWindowCall(
                            call, kind, name.substring(kind.name().length())));
                }
            }
        }
        return Optional.empty();
    }

    boolean isKey() {
        return part.isEmpty();
    }

    /** Binds the call that stands by itself in GROUP BY. */
    Expression bindKey(Block block) {
        try {
            return block.timeWindow.use(windows(block));
        } catch (MullionException error) {
            throw error.at(call.position());
        }
    }

    /** Binds the call anywhere else. */
    Bound bind(ExpressionBinder binder) {
        if (isKey()) {
            throw UNSUPPORTED_EXPR_FOR_OPERATOR
                    .error("%s stands only in FROM, or by itself as a key of GROUP BY.", kind)
                    .hint("%1$s_START and %1$s_END give the bounds of a group's window.".formatted(kind));
        }
        if (!binder.clause().seesGroups()) {
            throw UNSUPPORTED_EXPR_FOR_OPERATOR.error("%s%s has a value for a group, not for a row.", kind, part);
        }
        Block block = binder.block();
        TimeWindows windows = block.timeWindow.windows();
        if (windows == null || !TimeWindowCall.areSame(windows, windows(block))) {
            throw MISSING_GROUP_BY.error("%s%s needs GROUP BY %s with the same arguments.", kind, part, kind);
        }
        Expression value = switch (part) {
            case "_START" -> windows.start();
            case "_END" -> windows.end();
            case "_ROWTIME" -> WindowTime.of(windows);
            default -> block.timeWindow.processingTime();
        };
        return new Bound(
                value,
                () -> Naming.CALL.of(
                        call.name(),
                        Bound.names(TimeWindowCall.argumentBinder(block).bindAll(call.arguments()))));
    }

    private TimeWindows windows(Block block) {
        CallBinder.checkModifiers(call, null);
        List<Expr> arguments = call.arguments();
        if (arguments.size() != 1 + kind.lengths().size()) {
            throw WRONG_NUM_ARGS.error(
                    "%s%s takes the arguments (TIME, %s).", kind, part, String.join(", ", kind.lengths()));
        }
        ExpressionBinder binder = TimeWindowCall.argumentBinder(block);
        Expression time = kind.time(arguments.getFirst(), binder);
        TimeWindows.Shape shape = kind.shape(time, arguments.subList(1, arguments.size()), null, binder);
        WindowClock clock = WindowClock.flink(time, block.environment.context().zone());
        return TimeWindows.of(time, shape, clock, "window_start", "window_end");
    }
}

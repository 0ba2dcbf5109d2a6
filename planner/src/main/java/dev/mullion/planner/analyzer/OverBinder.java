package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.DISTINCT_WINDOW_FUNCTION_UNSUPPORTED;
import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_WINDOW_SPEC_FOR_AGGREGATION_FUNC;
import static dev.mullion.planner.analyzer.AnalysisConditions.UNSUPPORTED_EXPR_FOR_WINDOW;
import static dev.mullion.planner.analyzer.AnalysisConditions.WINDOW_FUNCTION_FRAME_NOT_ORDERED;

import dev.mullion.columns.error.Condition;
import dev.mullion.function.definition.Binder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.expression.Frame;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.function.window.FrameAggregate;
import dev.mullion.planner.plan.SortKey;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Ordering;
import dev.mullion.planner.syntax.WindowSpec;
import java.util.ArrayList;
import java.util.List;

/** Binds a call with OVER. */
record OverBinder(ExpressionBinder outer) {
    Bound bind(Expr.Over over) {
        outer.clause().checkOver();
        ExpressionBinder binder = outer.in(Clause.OVER);
        Expr.Call call = over.call();
        FunctionDefinition function = function(call, over.window());
        CallBinder calls = new CallBinder(binder);
        List<Bound> arguments = calls.arguments(call);
        List<Bound> partitionBy = binder.bindAll(over.window().partitionBy());
        for (Bound key : partitionBy) {
            Grouping.checkKey(key.value());
            VariantKeys.checkWindow(key.type());
        }
        List<Bound> orderBy = new ArrayList<>();
        List<SortKey> keys = new ArrayList<>();
        for (Ordering ordering : over.window().orderBy()) {
            orderBy.add(binder.bind(ordering.key()));
            keys.add(ExpressionBinder.sortKey(orderBy.getLast().value(), ordering));
        }
        FrameBinder frames = new FrameBinder(over.window(), keys, binder.environment());
        Frame frame = frames.bind();
        if (needsWholePartition(call) && !(keys.isEmpty() && frame.equals(Frame.WHOLE_PARTITION))) {
            throw INVALID_WINDOW_SPEC_FOR_AGGREGATION_FUNC
                    .error("This call of %s takes neither ORDER BY nor a frame in its OVER clause.", call.name())
                    .hint("percentile takes both, and so does listagg without WITHIN GROUP.");
        }
        BoundAggregate aggregate = function.binder() instanceof Binder.OfAggregate
                ? BoundAggregate.of(call, function, arguments, calls)
                : null;
        WindowCall bound = aggregate != null
                ? FrameAggregate.over(aggregate.call(), frame)
                : function.bindWindow(calls.invocation(call, arguments), frame);
        boolean hasOwnFrame = !bound.frame().equals(frame);
        if (hasOwnFrame && over.window().frame() != null) {
            throw INVALID_WINDOW_SPEC_FOR_AGGREGATION_FUNC.error(
                    "%s has a frame of its own. Leave out ROWS or RANGE.", call.name());
        }
        // Only this function shows the clause in its name.
        String nulls = call.name().equals("nth_value") && call.modifiers().ignoreNulls() ? " ignore nulls" : "";
        return new Bound(
                binder.block().overCalls.add(Bound.values(partitionBy), keys, bound),
                () -> GeneratedNames.over(
                        aggregate != null
                                ? aggregate.naming().get()
                                : function.naming().of(call.name(), Bound.names(arguments)) + nulls,
                        partitionBy,
                        orderBy,
                        keys,
                        hasOwnFrame ? FrameBinder.nameOfFixed(bound.frame()) : frames.name()));
    }

    private static boolean needsWholePartition(Expr.Call call) {
        return call.name().equals("median")
                || (!call.modifiers().withinGroup().isEmpty() && !call.name().equals("mode"));
    }

    private FunctionDefinition function(Expr.Call call, WindowSpec window) {
        FunctionDefinition function = CallBinder.isOwn(call.name())
                ? null
                : CallBinder.ofProgram(call, outer.environment()).orElseGet(() -> CallBinder.definition(call.name()));
        if (function == null
                || function.binder() instanceof Binder.OfScalar
                || function.binder() instanceof Binder.OfRowId
                || function.binder() instanceof Binder.OfGenerator) {
            throw UNSUPPORTED_EXPR_FOR_WINDOW.error(
                    "%s is neither an aggregate nor a window function, so it takes no OVER.", call.name());
        }
        boolean isAggregate = function.binder() instanceof Binder.OfAggregate;
        CallBinder.checkModifiers(call, function);
        if (call.modifiers().distinct() && !outer.block().readsStream.getAsBoolean()) {
            throw DISTINCT_WINDOW_FUNCTION_UNSUPPORTED.error(
                    "DISTINCT can be used together with OVER only on a stream.");
        }
        if (call.modifiers().filter() != null) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("FILTER together with OVER is not supported.")
                    .hint("Put the condition in the argument, as in sum(IF(condition, x, NULL)).");
        }
        if (!isAggregate && window.orderBy().isEmpty()) {
            throw WINDOW_FUNCTION_FRAME_NOT_ORDERED.error("%s needs an ORDER BY in its OVER clause.", call.name());
        }
        return function;
    }
}

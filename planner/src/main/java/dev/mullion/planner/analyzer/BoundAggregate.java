package dev.mullion.planner.analyzer;

import dev.mullion.columns.key.SortOrder;
import dev.mullion.function.aggregate.Modifiers;
import dev.mullion.function.definition.Binder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.WithinGroup;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Ordering;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A call of an aggregate with its DISTINCT and WITHIN GROUP, as GROUP BY and OVER both bind it. */
record BoundAggregate(AggregateCall call, Supplier<String> naming) {
    /** The arguments, and the keys of WITHIN GROUP, are those that {@code calls} binds. */
    static BoundAggregate of(Expr.Call written, FunctionDefinition function, List<Bound> arguments, CallBinder calls) {
        boolean distinct = written.modifiers().distinct();
        if (distinct) {
            arguments.forEach(argument -> VariantKeys.checkGroup(argument.type()));
        }
        List<Bound> keys = new ArrayList<>();
        List<SortOrder> orders = new ArrayList<>();
        for (Ordering ordering : written.modifiers().withinGroup()) {
            keys.add(calls.binder().bind(ordering.key()));
            orders.add(
                    ExpressionBinder.sortKey(keys.getLast().value(), ordering).order());
        }
        WithinGroup order = new WithinGroup(Bound.values(keys), List.copyOf(orders), distinct);
        AggregateCall call = function.bindAggregate(calls.invocation(written, arguments), order);
        return new BoundAggregate(distinct ? Modifiers.distinct(call) : call, () -> {
            String name = function.naming().of(written.name(), Bound.names(arguments));
            name = distinct ? name.replaceFirst("\\(", "(DISTINCT ") : name;
            return keys.isEmpty() ? name : ((Binder.OfOrdered) function.binder()).name(name, Bound.names(keys), order);
        });
    }
}

package dev.mullion.engine.build;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.DealOperator;
import dev.mullion.engine.operator.MapOperator;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.sort.SortOperator;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Repartition;
import dev.mullion.planner.plan.SortKey;
import dev.mullion.planner.plan.SortWithinParts;
import java.util.List;
import java.util.Set;

/** Chooses the steps that move rows between parts, or within them. */
final class PartitionSteps {
    private PartitionSteps() {}

    static Flow repartition(Repartition plan, Inputs inputs, Set<Column> needed) {
        Flow input = inputs.input(plan, needed);
        List<Column> kept = input.having(needed);
        Operands operands = new Operands();
        operands.add(kept);
        Exchange exchange = switch (plan.scheme()) {
            case Repartition.ByKey(List<Expression> keys) -> Exchange.byKey(operands.add(keys));
            case Repartition.ByRange(SortKey key) -> new Exchange.Range(operands.add(key.value()), key.order());
            case Repartition.ByNumber(int parts, Expression part) -> new Exchange.Numbered(operands.add(part), parts);
            case Repartition.InTurn(int parts) -> new Exchange.Numbered(kept.size(), parts);
            case Repartition.Coalesced(int parts) -> new Exchange.Coalesce(parts);
        };
        Flow rows = operands.project(input);
        if (plan.scheme() instanceof Repartition.InTurn(int parts)) {
            Column part = Column.fresh("part", ScalarType.INT, false);
            rows = rows.then("deal", DealOperator.factory(parts), Operands.concat(kept, List.of(part)));
        }
        return rows.then(exchange, "repartition", MapOperator.project(rows.columns(), List.copyOf(kept)), kept);
    }

    static Flow sortWithin(SortWithinParts sort, Inputs inputs, Set<Column> needed) {
        Flow input = inputs.input(sort, needed);
        List<Column> kept = input.having(needed);
        Operands operands = new Operands();
        OperatorFactory sorter = SortOperator.factory(operands.addOrder(sort.keys()), Limit.ALL, operands.add(kept));
        return operands.project(input).then("sort-part", sorter, kept);
    }
}

package dev.mullion.engine.join;

import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.source.LookupTable;
import java.util.List;

/**
 * A join whose right rows are fetched for each batch of its only input, the left side.
 *
 * @param searched the numbers of the spec's keys by which the finder searches
 * @param steps without state, which make the spec's right side of the finder's rows
 */
public record LookupJoin(
        JoinSpec spec,
        int[] searched,
        LookupTable.Finder.Factory finder,
        List<OperatorFactory> steps,
        LookupTable.Caching caching)
        implements OperatorFactory {
    @Override
    public Operator create(OperatorContext context) {
        return new LookupJoinOperator(context, this);
    }
}

package dev.mullion.function.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Aggregator;
import java.util.List;

/**
 * One aggregate for groups whose results are read again and again while their rows come and go. All the arithmetic is
 * that of the aggregate's own accumulator.
 */
public interface RunningAggregate {
    /** The cheapest form that serves the call. Only one made for {@code withdrawals} may get any. */
    static RunningAggregate of(AggregateCall call, boolean withdrawals) {
        ModifiedCall parts = ModifiedCall.of(call);
        Aggregator aggregator = parts.plain().aggregator();
        List<DataType> types =
                parts.plain().arguments().stream().map(Expression::type).toList();
        RunningAggregate plain;
        if (!withdrawals) {
            plain = new Accumulating(aggregator);
        } else if (aggregator instanceof Retractable retractable && retractable.isExact()) {
            plain = new Retracting(retractable);
        } else {
            plain = new Recombining(aggregator, types);
        }
        RunningAggregate distinct = parts.distinct() ? new RunningDistinct(plain, types) : plain;
        return parts.filter() == null ? distinct : new RunningFilter(distinct);
    }

    /** Makes sure that the groups below {@code groups} exist. */
    void ensureGroups(int groups);

    /** In order, adds row {@code i} to group {@code groups[i]} if {@code adds[i]}, and otherwise withdraws it. */
    void change(int[] groups, Batch arguments, boolean[] adds);

    /** The results of at least one group, as they are now. */
    Vector results(int[] groups);

    /** The state of different groups, a row each. Groups that are left out, and withdrawn rows, leave no trace in it. */
    Batch write(int[] groups);

    /** Gives empty groups the state that {@link #write} gave. */
    void read(int[] groups, Batch state);

    /** The number of columns in the state. */
    int stateWidth();

    /** About how many rows are held, beyond a fixed amount for each group. Those that were withdrawn count too. */
    long footprint();
}

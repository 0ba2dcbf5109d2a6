package dev.mullion.engine.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.operator.OperatorFactory;
import java.io.Serializable;
import java.util.List;

/**
 * What a GROUP BY computes. It takes two steps: each part of the input is reduced to rows of keys and states, and
 * after an exchange by key those are merged into rows of keys and results.
 *
 * @param keys the positions of the keys in the input rows
 */
public record Grouping(List<DataType> keyTypes, int[] keys, Aggregates aggregates) implements Serializable {
    public OperatorFactory partial() {
        return context -> new PartialAggregateOperator(context, this);
    }

    public OperatorFactory merge() {
        return context -> new MergeAggregateOperator(context, this);
    }

    /** The positions of the keys in rows of states. */
    public int[] stateKeys() {
        return Rows.range(0, keys.length);
    }
}

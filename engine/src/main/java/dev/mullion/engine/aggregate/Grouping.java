package dev.mullion.engine.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.spill.KeyedStep;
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
        OperatorFactory merge = context -> new MergeAggregateOperator(context, this);
        // The states of one key become one as they come, so they need no more room however many they are.
        return keys.length == 0 ? merge : new KeyedStep(merge, keyTypes, stateKeys(), merge);
    }

    /** The positions of the keys in rows of states. */
    public int[] stateKeys() {
        return Rows.range(0, keys.length);
    }
}

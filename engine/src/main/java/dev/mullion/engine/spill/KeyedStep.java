package dev.mullion.engine.spill;

import dev.mullion.columns.type.DataType;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import java.util.List;

/**
 * A step that works on each key's rows alone, and gives the keys' results in the order in which the keys first came.
 *
 * @param keys the positions of the keys in the input
 * @param keysFirst gives the step's output behind {@code extraColumns} more columns, so that it begins with the keys
 * @param forOneKey does the step's work on the rows of a single key, which do not fit in memory
 */
public record KeyedStep(
        OperatorFactory inMemory,
        List<DataType> keyTypes,
        int[] keys,
        OperatorFactory keysFirst,
        int extraColumns,
        OperatorFactory forOneKey)
        implements Spillable {
    /** A step whose output begins with the keys as it is. */
    public KeyedStep(OperatorFactory inMemory, List<DataType> keyTypes, int[] keys, OperatorFactory forOneKey) {
        this(inMemory, keyTypes, keys, inMemory, 0, forOneKey);
    }

    @Override
    public Operator create(OperatorContext context) {
        return inMemory.create(context);
    }

    @Override
    public Operator createSpilling(OperatorContext context) {
        return keys.length == 0 ? forOneKey.create(context) : new SplitByKey(context, this);
    }
}

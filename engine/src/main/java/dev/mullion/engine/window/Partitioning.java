package dev.mullion.engine.window;

import dev.mullion.columns.type.DataType;
import dev.mullion.engine.sort.Ordering;
import java.io.Serializable;
import java.util.List;

/**
 * How rows are arranged for an operator that walks through each key's rows in order.
 *
 * @param keys the positions of the keys in the rows
 */
public record Partitioning(List<DataType> keyTypes, int[] keys, Ordering ordering) implements Serializable {}

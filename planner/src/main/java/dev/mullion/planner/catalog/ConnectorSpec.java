package dev.mullion.planner.catalog;

import dev.mullion.columns.type.StructType;
import java.util.List;
import java.util.Map;

/**
 * What a connector learns from {@code CREATE TABLE … WITH (…)}.
 *
 * @param name the table's name, for messages
 * @param connector in lower case
 * @param options with their keys as written, without {@code connector} and those that the planner itself acts on
 * @param schema the physical columns: no computed ones
 * @param primaryKey positions in the schema; empty if none is declared
 */
public record ConnectorSpec(
        String name, String connector, Map<String, String> options, StructType schema, List<Integer> primaryKey) {}

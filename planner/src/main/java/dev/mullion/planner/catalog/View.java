package dev.mullion.planner.catalog;

import dev.mullion.columns.setting.Settings;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.TableDefinition;

/** What the name of a view or a table stands for. */
public sealed interface View {
    /** A query, analyzed at each use under the settings that it was created with, as in Spark. */
    record OfQuery(Relation query, Settings settings) implements View {}

    /** Stored data, opened at each use. */
    record OfTable(TableSpec spec) implements View {}

    /** A table or view of the {@link Metastore}. */
    record Stored(CatalogTable table) implements View {}

    /** A table of {@code CREATE TABLE … WITH}, resolved at each use under that statement's settings, as in Flink. */
    record Declared(TableDefinition table) implements View {}
}

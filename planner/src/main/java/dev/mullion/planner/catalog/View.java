package dev.mullion.planner.catalog;

import dev.mullion.columns.setting.Settings;
import dev.mullion.planner.syntax.Relation;

/** What a view's name stands for. */
public sealed interface View {
    /** A query, analyzed at each use under the settings that it was created with, as in Spark. */
    record OfQuery(Relation query, Settings settings) implements View {}

    /** Stored data, opened at each use. */
    record OfTable(TableSpec spec) implements View {}
}

package dev.mullion.planner.plan;

import dev.mullion.planner.catalog.TargetTable;

/** An INSERT, whose {@code rows} have the order and the types of the table's stored columns. */
public record Insertion(Plan rows, TargetTable table) {}

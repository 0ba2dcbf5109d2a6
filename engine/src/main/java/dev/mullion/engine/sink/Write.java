package dev.mullion.engine.sink;

import dev.mullion.planner.plan.Plan;

/** An optimized plan, whose columns have the order and the types of the table's, and the table that takes its rows. */
public record Write(Plan plan, WritableTable table) {}

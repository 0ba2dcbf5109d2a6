package dev.mullion.planner.syntax;

/** One key of an ORDER BY. */
public record Ordering(Expr key, boolean ascending, boolean nullsFirst) {}

package dev.mullion.planner.catalog;

/** What a write does if its target exists. */
public enum SaveMode {
    APPEND,
    OVERWRITE,
    ERROR_IF_EXISTS,
    /** Leaves the target as it is, and does not run the query. */
    IGNORE
}

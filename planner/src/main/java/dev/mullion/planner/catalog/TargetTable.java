package dev.mullion.planner.catalog;

/** Where an INSERT puts its rows. The engine writes to those that are a {@code WritableTable}. */
public interface TargetTable {
    /** What EXPLAIN and errors show, such as the table's name and its connector. */
    String description();

    /** Whether it exists and the mode is {@link SaveMode#IGNORE}, so that the query need not run. */
    default boolean isIgnored() {
        return false;
    }
}

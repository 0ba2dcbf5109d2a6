package dev.mullion.planner.catalog;

/** A declared table whose options are valid. A use that its connector does not support is an error. */
public interface ConnectorTable {
    /** Whether its rows never end, so that it can only be read as a stream. */
    boolean isEndless();

    /** Opens it for one query. An endless table gives a stream whatever is asked. */
    Table read(boolean asStream);

    /** Opens it for one INSERT. Nothing is written until the job runs. */
    TargetTable write();
}

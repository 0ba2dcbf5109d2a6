package dev.mullion.planner.catalog;

import dev.mullion.columns.setting.Settings;
import java.util.Optional;
import java.util.Set;

/** A connector's entry point, found by {@link java.util.ServiceLoader}. */
public interface TableProvider {
    /** The names that it answers to after USING. */
    default Set<String> formats() {
        return Set.of();
    }

    /** The table, or empty if the format is not this provider's. It is called for each query that uses the table. */
    default Optional<Table> open(TableSpec spec, Settings settings) {
        return Optional.empty();
    }

    /** The names that it answers to in {@code readStream().format(…)}. */
    default Set<String> streamFormats() {
        return Set.of();
    }

    /**
     * The stream of one of {@link #streamFormats}, of which nothing is read until a query starts. It is a {@code
     * TriggerTable} if it can say what each trigger reads, and otherwise any {@code StreamTable}.
     */
    default Table openStream(TableSpec spec, Settings settings) {
        throw new IllegalArgumentException("no stream format: " + spec.format());
    }

    /** Checks a write and changes nothing, or gives empty if the format is not one that this provider writes. */
    default Optional<TargetTable> create(WriteSpec spec, Settings settings) {
        return Optional.empty();
    }

    /** The names that it answers to in {@code WITH ('connector' = …)}. */
    default Set<String> connectors() {
        return Set.of();
    }

    /**
     * Checks the options and touches no data, or gives empty if the connector is not this provider's. It is called when
     * the table is created, and again for each statement that uses it.
     */
    default Optional<ConnectorTable> declare(ConnectorSpec spec, Settings settings) {
        return Optional.empty();
    }
}

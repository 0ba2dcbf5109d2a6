package dev.mullion.connector.kafka;

import dev.mullion.columns.setting.Settings;
import dev.mullion.connector.kafka.spark.MessageColumns;
import dev.mullion.connector.kafka.spark.MessageTables;
import dev.mullion.connector.kafka.sql.DeclaredTopic;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.planner.catalog.ConnectorTable;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableProvider;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.TargetTable;
import dev.mullion.planner.catalog.WriteSpec;
import java.util.Optional;
import java.util.Set;

/** Declares the tables of {@code kafka} and {@code upsert-kafka}, and opens the format {@code kafka} of DataFrames. */
public final class KafkaTables implements TableProvider {
    private static final String KAFKA = "kafka";

    @Override
    public Set<String> connectors() {
        return Set.of(KAFKA, DeclaredTopic.UPSERTS);
    }

    @Override
    public Optional<ConnectorTable> declare(ConnectorSpec spec, Settings settings) {
        return connectors().contains(spec.connector())
                ? Optional.of(DeclaredTopic.of(spec, settings))
                : Optional.empty();
    }

    @Override
    public Set<String> formats() {
        return Set.of(KAFKA);
    }

    @Override
    public Optional<Table> open(TableSpec spec, Settings settings) {
        return KAFKA.equals(spec.format()) ? Optional.of(MessageTables.batch(spec)) : Optional.empty();
    }

    @Override
    public Set<String> streamFormats() {
        return Set.of(KAFKA);
    }

    @Override
    public Table openStream(TableSpec spec, Settings settings) {
        return MessageTables.stream(spec, settings);
    }

    @Override
    public Optional<TargetTable> create(WriteSpec spec, Settings settings) {
        return KAFKA.equals(spec.format()) ? Optional.of(MessageColumns.target(spec)) : Optional.empty();
    }
}

package dev.mullion.connector.jdbc;

import dev.mullion.columns.setting.Settings;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.planner.catalog.ConnectorTable;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableProvider;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.TargetTable;
import dev.mullion.planner.catalog.WriteSpec;
import java.util.Optional;
import java.util.Set;

/** Answers to Spark's {@code USING jdbc} and to Flink's {@code 'connector' = 'jdbc'}. */
public final class JdbcTables implements TableProvider {
    private static final String NAME = "jdbc";
    private static final Set<String> FORMATS = Set.of(NAME, "org.apache.spark.sql.jdbc");

    @Override
    public Set<String> formats() {
        return Set.of(NAME);
    }

    @Override
    public Optional<Table> open(TableSpec spec, Settings settings) {
        return Optional.ofNullable(spec.format())
                .filter(FORMATS::contains)
                .map(format -> new SparkOptions(spec.options(), settings).read(spec.schema()));
    }

    @Override
    public Optional<TargetTable> create(WriteSpec spec, Settings settings) {
        return FORMATS.contains(spec.format())
                ? Optional.of(new SparkOptions(spec.options(), settings).write(spec))
                : Optional.empty();
    }

    @Override
    public Set<String> connectors() {
        return Set.of(NAME);
    }

    @Override
    public Optional<ConnectorTable> declare(ConnectorSpec spec, Settings settings) {
        return spec.connector().equals(NAME) ? Optional.of(new FlinkTable(spec, settings)) : Optional.empty();
    }
}

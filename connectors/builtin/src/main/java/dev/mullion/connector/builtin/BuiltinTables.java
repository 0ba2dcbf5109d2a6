package dev.mullion.connector.builtin;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.planner.catalog.ConnectorTable;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableProvider;
import dev.mullion.planner.catalog.TargetTable;
import java.util.Optional;
import java.util.Set;

/** Declares the tables of {@code datagen}, {@code print} and {@code blackhole}. */
public final class BuiltinTables implements TableProvider {
    @Override
    public Set<String> connectors() {
        return Set.of("datagen", "print", "blackhole");
    }

    @Override
    public Optional<ConnectorTable> declare(ConnectorSpec spec, Settings settings) {
        return switch (spec.connector()) {
            case "datagen" -> Optional.of(new DatagenTable(spec, settings));
            case "print" -> Optional.of(new WriteOnly(spec, new PrintSink(spec, settings)));
            case "blackhole" -> Optional.of(new WriteOnly(spec, new Blackhole(spec)));
            default -> Optional.empty();
        };
    }

    private record WriteOnly(ConnectorSpec spec, TargetTable write) implements ConnectorTable {
        @Override
        public boolean isEndless() {
            return false;
        }

        @Override
        public Table read(boolean asStream) {
            throw Condition.UNSUPPORTED_FEATURE
                    .sub("TABLE_OPERATION")
                    .error("Table %s cannot be read: the connector %s only writes.", spec.name(), spec.connector());
        }
    }
}

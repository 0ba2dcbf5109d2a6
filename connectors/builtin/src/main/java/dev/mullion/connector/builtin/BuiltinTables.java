package dev.mullion.connector.builtin;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.source.TriggerOptions;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.planner.catalog.ConnectorTable;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableProvider;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.TargetTable;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Declares the tables of {@code datagen}, {@code print} and {@code blackhole}, and opens rate and socket streams. */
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

    @Override
    public Set<String> streamFormats() {
        return Set.of("rate", "rate-micro-batch", "socket");
    }

    @Override
    public Table openStream(TableSpec spec, Settings settings) {
        String format = Objects.requireNonNull(spec.format());
        if (spec.schema() != null) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "The format %s has its own columns, and takes no schema.", format);
        }
        TriggerOptions options = new TriggerOptions(format, spec.options());
        return switch (format) {
            case "rate" -> RateTable.perSecond(options);
            case "rate-micro-batch" -> RateTable.perTrigger(options);
            default -> SocketTable.of(options, settings.batchSize());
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

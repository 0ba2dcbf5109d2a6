package dev.mullion.session;

import dev.mullion.columns.setting.Settings;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.planner.catalog.ConnectorTable;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.TargetTable;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.catalog.WriteSpec;
import java.util.List;
import java.util.Optional;

/** A session's views and connectors as one query sees them. */
public record QueryCatalog(TemporaryViews views, Connectors connectors, Settings settings) implements Catalog {
    @Override
    public Optional<View> view(List<String> name) {
        return views.find(name);
    }

    @Override
    public List<String> viewNames() {
        return views.names();
    }

    @Override
    public boolean hasFormat(String format) {
        return connectors.formats().contains(format);
    }

    @Override
    public Table open(TableSpec spec) {
        return connectors.open(spec, settings);
    }

    @Override
    public Optional<ConnectorTable> declare(ConnectorSpec spec) {
        return connectors.declare(spec, settings);
    }

    @Override
    public List<String> connectorNames() {
        return connectors.names();
    }

    @Override
    public TargetTable create(WriteSpec spec) {
        return connectors.create(spec, settings);
    }

    @Override
    public Optional<FunctionDefinition> function(String name) {
        return views.function(name);
    }

    @Override
    public List<String> functionNames() {
        return views.functionNames();
    }
}

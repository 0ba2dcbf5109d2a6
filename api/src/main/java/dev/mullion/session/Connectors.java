package dev.mullion.session;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.planner.catalog.ConnectorTable;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableProvider;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.TargetTable;
import dev.mullion.planner.catalog.WriteSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The connectors on the class path, which are looked for when a statement first needs one. */
public final class Connectors {
    private static final Condition DATA_SOURCE_NOT_FOUND = new Condition("DATA_SOURCE_NOT_FOUND", "42K02");

    private @Nullable List<TableProvider> providers;

    /** Checks that a table can be opened, and fixes its columns, so that they are inferred once as in Spark. */
    public TableSpec withSchema(
            String format, Map<String, String> options, @Nullable StructType declared, Settings settings) {
        Map<String, String> lowerCase = new LinkedHashMap<>();
        options.forEach((key, value) -> lowerCase.put(key.toLowerCase(Locale.ROOT), value));
        TableSpec spec = new TableSpec(format.toLowerCase(Locale.ROOT), lowerCase, declared);
        Table table = open(spec, settings);
        Map<String, String> settled = new LinkedHashMap<>(lowerCase);
        settled.putAll(table.inferredOptions());
        return new TableSpec(spec.format(), settled, table.schema(), table.partitionColumns());
    }

    /** Checks a write, which changes nothing until its job runs. */
    public TargetTable create(WriteSpec spec, Settings settings) {
        return providers().stream()
                .flatMap(provider -> provider.create(spec, settings).stream())
                .findFirst()
                .orElseThrow(() -> DATA_SOURCE_NOT_FOUND
                        .error("No connector writes the format %s.", spec.format())
                        .hint("The formats are: " + String.join(", ", formats()) + "."));
    }

    /** A stream for {@code readStream}, of which nothing is read yet. */
    public Table openStream(TableSpec spec, Settings settings) {
        Map<String, TableProvider> byFormat = new TreeMap<>();
        providers().forEach(provider -> provider.streamFormats().forEach(name -> byFormat.putIfAbsent(name, provider)));
        TableProvider provider = byFormat.get(Objects.requireNonNull(spec.format()));
        if (provider == null) {
            throw DATA_SOURCE_NOT_FOUND
                    .error("No connector reads the format %s as a stream.", spec.format())
                    .hint("The formats are: " + String.join(", ", byFormat.keySet()) + ".");
        }
        return provider.openStream(spec, settings);
    }

    Table open(TableSpec spec, Settings settings) {
        for (TableProvider provider : providers()) {
            Optional<Table> table = provider.open(spec, settings);
            if (table.isPresent()) {
                return table.get();
            }
        }
        String wanted = spec.format() == null ? spec.options().get("path") : "the format " + spec.format();
        throw DATA_SOURCE_NOT_FOUND
                .error("No connector reads %s.", wanted)
                .hint("The formats are: " + String.join(", ", formats()) + ".");
    }

    Optional<ConnectorTable> declare(ConnectorSpec spec, Settings settings) {
        return providers().stream()
                .flatMap(provider -> provider.declare(spec, settings).stream())
                .findFirst();
    }

    List<String> names() {
        return providers().stream()
                .flatMap(provider -> provider.connectors().stream())
                .sorted()
                .toList();
    }

    Set<String> formats() {
        Set<String> formats = new TreeSet<>();
        for (TableProvider provider : providers()) {
            formats.addAll(provider.formats());
        }
        return formats;
    }

    private synchronized List<TableProvider> providers() {
        if (providers == null) {
            providers = ServiceLoader.load(TableProvider.class, Connectors.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();
        }
        return providers;
    }
}

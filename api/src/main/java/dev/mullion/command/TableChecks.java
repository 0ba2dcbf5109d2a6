package dev.mullion.command;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.SaveMode;
import dev.mullion.planner.catalog.TableFiles;
import dev.mullion.session.Stores;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Refuses a table's definition before it is stored, if rows could not be read or written under it. */
record TableChecks(Commands commands) {
    /** Other engines act on these. {@code external} in particular would promise that DROP keeps the files. */
    private static final Set<String> RESERVED = Set.of("external", "location", "provider", "owner", "transactional");

    void check(CatalogTable table, boolean hasQuery) {
        table.columns().forEach(commands.analyzer()::checkDefault);
        CatalogTable.Storage storage = table.storage();
        if (!TableFiles.get().isFileFormat(storage.format())) {
            if (!storage.partitionColumns().isEmpty()) {
                throw Condition.UNSUPPORTED_FEATURE.error(
                        "A table of the format %s cannot be partitioned.", storage.format());
            }
            if (!hasQuery) {
                commands.session.stores().checkReadable(table, commands.settings);
            }
            return;
        }
        // No file is looked for, so any folder will do where the store has yet to choose one.
        CatalogTable placed = table.with(storage.at(requireNonNullElse(
                storage.location(), Path.of("").toAbsolutePath().toString())));
        if (storage.managed()) {
            requireNonNull(commands.session
                    .connectors()
                    .create(
                            Stores.writeSpec(placed, table.schema(), SaveMode.APPEND, commands.settings),
                            commands.settings));
        }
        commands.session.stores().checkReadable(placed, commands.settings);
    }

    static void requireUnreserved(Map<String, String> properties) {
        for (String key : properties.keySet()) {
            if (RESERVED.contains(key.toLowerCase(Locale.ROOT))) {
                throw Condition.UNSUPPORTED_FEATURE
                        .sub("SET_TABLE_PROPERTY")
                        .error("The table property %s is reserved.", key);
            }
        }
    }
}

package dev.mullion.command;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.Database;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.Secrets;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Command;
import dev.mullion.session.Stores;
import dev.mullion.session.TemporaryViews;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Creates, drops, chooses and shows databases. */
record DatabaseCommands(Commands commands) {
    Plan execute(Command.OnDatabase command) {
        return switch (command) {
            case Command.CreateDatabase create -> create(create);
            case Command.DropDatabase drop -> drop(drop);
            case Command.AlterDatabase alter -> alter(alter);
            case Command.UseCatalog use -> {
                if (!use.name().equalsIgnoreCase(QualifiedName.CATALOG)) {
                    throw new Condition("CATALOG_NOT_FOUND", "42P08")
                            .error("The only catalog is %s, not %s.", QualifiedName.CATALOG, use.name());
                }
                yield CommandRows.NONE;
            }
            // Each query takes its statistics from the files as they are, so there are none to store.
            case Command.AnalyzeDatabase analyze -> {
                requireNonNull(commands.database(analyze.name()));
                yield CommandRows.NONE;
            }
            case Command.UseDatabase use -> {
                if (!String.join(".", use.name()).equalsIgnoreCase(QualifiedName.CATALOG)) {
                    Stores.setCurrentDatabase(
                            commands.session.settings(),
                            commands.database(use.name()).name());
                }
                yield CommandRows.NONE;
            }
            case Command.ShowDatabases show ->
                CommandRows.column(
                        "namespace",
                        commands.store().databases().stream()
                                .filter(NamePattern.of(show.pattern()))
                                .toList());
            case Command.ShowCurrentDatabase show ->
                CommandRows.pairs(
                        "catalog",
                        "namespace",
                        Map.of(QualifiedName.CATALOG, Stores.currentDatabase(commands.settings)));
            case Command.ShowCatalogs show ->
                CommandRows.column(
                        "catalog",
                        Stream.of(QualifiedName.CATALOG)
                                .filter(NamePattern.of(show.pattern()))
                                .toList());
            case Command.DescribeDatabase describe -> describe(commands.database(describe.name()), describe.extended());
        };
    }

    private Plan create(Command.CreateDatabase create) {
        String name = Commands.databaseName(create.name());
        if (name.equals(TemporaryViews.GLOBAL_DATABASE)) {
            throw CatalogErrors.DATABASE_EXISTS.error("The name %s is kept for the global temporary views.", name);
        }
        Database database =
                new Database(name, create.comment(), Locations.absolute(create.location()), create.properties());
        Commands.tolerating(CatalogErrors.DATABASE_EXISTS, create.ifNotExists(), () -> {
            if (commands.store().database(name).isPresent()) {
                throw CatalogErrors.databaseExists(name);
            }
            commands.store().createDatabase(database);
        });
        return CommandRows.NONE;
    }

    private Plan alter(Command.AlterDatabase alter) {
        commands.store().alterDatabase(commands.database(alter.name()).name(), old -> {
            Map<String, String> properties = new TreeMap<>(old.properties());
            properties.putAll(alter.properties().set());
            alter.properties().unset().forEach(properties::remove);
            return new Database(
                    old.name(), requireNonNullElse(alter.comment(), old.comment()), old.location(), properties);
        });
        return CommandRows.NONE;
    }

    private Plan drop(Command.DropDatabase drop) {
        String name = Commands.databaseName(drop.name());
        if (name.equals(Database.DEFAULT)) {
            throw Condition.UNSUPPORTED_FEATURE.sub("DROP_DATABASE").error("The default database cannot be dropped.");
        }
        Commands.tolerating(
                CatalogErrors.NO_DATABASE,
                drop.ifExists(),
                () -> commands.store()
                        .dropDatabase(commands.database(drop.name()).name(), drop.cascade()));
        commands.session.caches().refresh();
        return CommandRows.NONE;
    }

    private static Plan describe(Database database, boolean extended) {
        Map<String, String> rows = new LinkedHashMap<>();
        rows.put("Catalog Name", QualifiedName.CATALOG);
        rows.put("Namespace Name", database.name());
        rows.put("Comment", database.comment());
        rows.put("Location", Locations.shown(requireNonNull(database.location())));
        if (extended) {
            rows.put(
                    "Properties",
                    database.properties().isEmpty()
                            ? ""
                            : Secrets.hidden(database.properties()).entrySet().stream()
                                    .map(property -> "(" + property.getKey() + "," + property.getValue() + ")")
                                    .collect(Collectors.joining(", ", "(", ")")));
        }
        return CommandRows.pairs("info_name", "info_value", rows);
    }
}

package dev.mullion.command;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.session.TemporaryViews;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Drops and alters tables and views. A temporary one comes before a stored one of the same name. */
public final class Alterations {
    private final Commands commands;

    public Alterations(Commands commands) {
        this.commands = commands;
    }

    public void drop(Statement.DropTable drop) {
        drop(drop.name(), drop.ifExists(), false, drop.temporary());
    }

    public void drop(Statement.DropView drop) {
        drop(drop.name(), drop.ifExists(), true, false);
    }

    /** Returns whether there was such a view. */
    public boolean dropTemporary(List<String> name) {
        commands.session.views().find(name).ifPresent(commands.session.caches().names()::remove);
        boolean existed = commands.session.views().drop(name);
        commands.session.caches().names().removeOutdated();
        return existed;
    }

    /** As in Spark, DROP TABLE also drops a temporary view. */
    private void drop(List<String> name, boolean ifExists, boolean isView, boolean onlyTemporary) {
        Commands.tolerating(CatalogErrors.NO_TABLE, ifExists, () -> {
            View view = commands.view(name);
            if (view instanceof View.Stored(CatalogTable table) && !onlyTemporary) {
                if (table.isView() != isView) {
                    throw CatalogErrors.wrongKind(Commands.shown(name), table.isView());
                }
                commands.store().dropTable(table.name());
                commands.session.caches().refresh();
            } else if (isView && view instanceof View.Declared) {
                throw CatalogErrors.wrongKind(Commands.shown(name), false);
            } else if (!dropTemporary(name)) {
                throw CatalogErrors.NO_TABLE.error("There is no temporary table named %s.", Commands.shown(name));
            }
        });
    }

    void alter(Command.Alter alter) {
        View view = commands.view(alter.name());
        if (!(view instanceof View.Stored(CatalogTable table))) {
            renameTemporary(alter, view);
            return;
        }
        if (table.isView() != alter.isView()) {
            throw table.isView()
                    ? CatalogErrors.notTable(table.name().toString())
                    : CatalogErrors.notView(table.name().toString());
        }
        boolean wasCached = commands.session.caches().names().isCached(view);
        QualifiedName name = table.name();
        switch (alter.change()) {
            case Command.Rename rename -> {
                name = QualifiedName.of(rename.newName(), name.database());
                if (commands.store().table(name).isPresent()) {
                    throw CatalogErrors.tableExists(name);
                }
                commands.store().renameTable(table.name(), name);
            }
            case Command.AddColumns add -> change(table, old -> withColumns(old, add.columns()));
            case Command.ChangeProperties properties -> {
                TableChecks.requireUnreserved(properties.set());
                change(table, old -> old.withProperties(properties.set(), properties.unset()));
            }
        }
        commands.session.caches().refresh();
        if (wasCached) {
            new CacheCommands(commands).execute(new Command.Cache(name.parts(), true, Map.of(), null));
        }
    }

    private void renameTemporary(Command.Alter alter, View view) {
        if (!(alter.change() instanceof Command.Rename(List<String> newName)) || view instanceof View.Declared) {
            throw CatalogErrors.notTable(Commands.shown(alter.name()));
        }
        boolean global = TemporaryViews.isGlobal(alter.name());
        if (newName.size() > 1 && !(global && TemporaryViews.isGlobal(newName))) {
            throw new Condition("TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS", "428EK")
                    .error("The name of a temporary view has one part.");
        }
        commands.session.views().create(new Statement.NewView(newName.getLast(), global, false, null), view);
        commands.session.views().drop(alter.name());
        commands.session.caches().names().removeOutdated();
    }

    private void change(CatalogTable table, UnaryOperator<CatalogTable> change) {
        CatalogTable changed = change.apply(table);
        if (!table.isView()) {
            new TableChecks(commands).check(changed, false);
        }
        commands.store().alterTable(table.name(), change);
    }

    /** The rows that are there read NULL in the new columns. */
    private CatalogTable withColumns(CatalogTable table, List<CatalogColumn> added) {
        CatalogTable.Storage storage = table.storage();
        if (added.stream().anyMatch(column -> !column.nullable() || column.defaultValue() != null)) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "An added column is NULL in the rows that are there, so it takes neither NOT NULL nor DEFAULT.");
        }
        if (storage.location() == null
                || (storage.format().equals("csv")
                        && !"permissive".equalsIgnoreCase(storage.options().get("mode")))) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error(
                            "Adding columns to a %s table is not supported, since its rows would be malformed.",
                            storage.format())
                    .hint("Write CREATE OR REPLACE TABLE ... AS SELECT.");
        }
        int stored = table.columns().size() - storage.partitionColumns().size();
        List<CatalogColumn> columns = new ArrayList<>(table.columns());
        columns.addAll(stored, added);
        commands.requireDistinct(columns.stream().map(CatalogColumn::name).toList(), "The table " + table.name());
        Map<String, String> options = new TreeMap<>(storage.options());
        if (storage.format().equals(CatalogTable.HIVE_TEXT)) {
            options.putIfAbsent(CatalogTable.REQUIRED_COLUMNS, String.valueOf(stored));
        }
        return table.withColumns(columns).with(storage.withOptions(options));
    }
}

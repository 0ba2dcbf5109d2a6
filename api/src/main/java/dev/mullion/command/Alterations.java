package dev.mullion.command;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.session.TemporaryViews;
import java.util.List;
import java.util.Locale;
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
            case Command.AddColumns add -> change(table, old -> new ColumnChanges(commands, old).add(add.columns()));
            case Command.ChangeColumns columns ->
                change(table, old -> new ColumnChanges(commands, old).apply(columns.changes()));
            case Command.SetOptions set -> change(table, old -> withOptions(old, set.options()));
            case Command.SetLocation set -> setLocation(table, set.location());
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
            throw Condition.TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS.error("The name of a temporary view has one part.");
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

    private void setLocation(CatalogTable table, String location) {
        if (table.storage().managed() || table.storage().location() == null) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "SET LOCATION needs an external table of files, which %s is not.", table.name());
        }
        commands.store().setLocation(table.name(), requireNonNull(Locations.absolute(location)));
    }

    private static CatalogTable withOptions(CatalogTable table, Map<String, String> set) {
        Map<String, String> options = new TreeMap<>(table.storage().options());
        set.forEach((key, value) -> options.put(key.toLowerCase(Locale.ROOT), value));
        if (options.containsKey("path")
                || (table.storage().isHive() && table.storage().format().equals("parquet"))) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "SET SERDEPROPERTIES changes neither a table's path, nor a table that is STORED AS PARQUET.");
        }
        return table.with(table.storage().withOptions(options));
    }
}

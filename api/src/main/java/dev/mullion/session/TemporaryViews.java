package dev.mullion.session;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Position;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.syntax.Statement.CreateTable;
import dev.mullion.planner.syntax.Statement.DropTable;
import dev.mullion.planner.syntax.Statement.DropView;
import dev.mullion.planner.syntax.Statement.NewView;
import dev.mullion.planner.syntax.TableDefinition;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A session's temporary views and declared tables, which share their names. A global view is known as
 * {@code global_temp.name}. Letter case does not matter.
 */
public final class TemporaryViews {
    private static final String GLOBAL_DATABASE = "global_temp";
    private static final Condition ALREADY_EXISTS = new Condition("TEMP_TABLE_OR_VIEW_ALREADY_EXISTS", "42P07");
    private static final Condition COLUMN_ALREADY_EXISTS = new Condition("COLUMN_ALREADY_EXISTS", "42711");
    private static final Condition TABLE_EXISTS = new Condition("TABLE_OR_VIEW_ALREADY_EXISTS", "42P07");
    private static final Condition WRONG_KIND = new Condition("WRONG_COMMAND_FOR_OBJECT_TYPE", "42809");
    private static final Condition NOT_FOUND = new Condition("TABLE_OR_VIEW_NOT_FOUND", "42P01");

    private final Map<List<String>, View> views = new HashMap<>();
    private final Map<String, FunctionDefinition> functions = new HashMap<>();

    /** A copy that nothing changes, made when it is first asked for after a change. */
    private @Nullable TemporaryViews snapshot;

    /** The views as they are now. */
    synchronized TemporaryViews snapshot() {
        if (snapshot == null) {
            snapshot = new TemporaryViews();
            snapshot.views.putAll(views);
            snapshot.functions.putAll(functions);
        }
        return snapshot;
    }

    public synchronized void create(NewView name, View view, List<String> columns, boolean caseSensitive) {
        snapshot = null;
        Set<String> seen = new HashSet<>();
        for (String column : columns) {
            if (!seen.add(caseSensitive ? column : column.toLowerCase(Locale.ROOT))) {
                throw COLUMN_ALREADY_EXISTS
                        .error("The view %s would have two columns named %s.", name.name(), column)
                        .at(name.position())
                        .hint("Give one of them another name.");
            }
        }
        requireKind(key(name), false, name.position());
        if (name.replace()) {
            views.put(key(name), view);
        } else if (views.putIfAbsent(key(name), view) != null) {
            throw ALREADY_EXISTS
                    .error("There is a temporary view named %s already.", name.name())
                    .at(name.position())
                    .hint("Write CREATE OR REPLACE to replace it.");
        }
    }

    public synchronized void create(CreateTable create) {
        snapshot = null;
        TableDefinition table = create.table();
        if (views.putIfAbsent(key(List.of(table.name())), new View.Declared(table)) != null && !create.ifNotExists()) {
            throw TABLE_EXISTS
                    .error("There is a table or view named %s already.", table.name())
                    .at(table.position())
                    .hint("Drop it first, or write CREATE TABLE IF NOT EXISTS.");
        }
    }

    public synchronized void drop(DropTable drop) {
        snapshot = null;
        requireKind(key(drop.name()), true, drop.position());
        if (views.remove(key(drop.name())) == null && !drop.ifExists()) {
            throw NOT_FOUND
                    .error("There is no table named %s.", String.join(".", drop.name()))
                    .at(drop.position())
                    .hint("DROP TABLE IF EXISTS allows for that.");
        }
    }

    public synchronized void drop(DropView drop) {
        snapshot = null;
        requireKind(key(drop.name()), false, drop.position());
        if (views.remove(key(drop.name())) == null && !drop.ifExists()) {
            throw NOT_FOUND
                    .error("There is no view named %s.", String.join(".", drop.name()))
                    .at(drop.position())
                    .hint("DROP VIEW IF EXISTS allows for that.");
        }
    }

    public synchronized void clear() {
        snapshot = null;
        views.clear();
        functions.clear();
    }

    public synchronized void createFunction(FunctionDefinition function) {
        snapshot = null;
        functions.put(function.names().getFirst(), function);
    }

    public synchronized Optional<FunctionDefinition> function(String name) {
        return Optional.ofNullable(functions.get(name));
    }

    private void requireKind(List<String> key, boolean table, @Nullable Position position) {
        View found = views.get(key);
        if (found != null && (found instanceof View.Declared) != table) {
            throw WRONG_KIND
                    .error("%s is a %s.", String.join(".", key), table ? "view, not a table" : "table, not a view")
                    .at(position);
        }
    }

    public synchronized Optional<View> find(List<String> name) {
        return Optional.ofNullable(views.get(key(name)));
    }

    public synchronized List<String> names() {
        return views.keySet().stream()
                .map(key -> String.join(".", key))
                .sorted()
                .toList();
    }

    /** The name by which queries read the view. */
    public static List<String> key(NewView view) {
        return key(view.global() ? List.of(GLOBAL_DATABASE, view.name()) : List.of(view.name()));
    }

    private static List<String> key(List<String> name) {
        return name.stream().map(part -> part.toLowerCase(Locale.ROOT)).toList();
    }

    synchronized List<String> functionNames() {
        return List.copyOf(functions.keySet());
    }
}

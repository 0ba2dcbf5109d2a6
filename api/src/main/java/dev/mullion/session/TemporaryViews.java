package dev.mullion.session;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.planner.syntax.TableDefinition;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A session's temporary functions, and its temporary views and declared tables, which share their names. A global view is
 * known as {@code global_temp.name}, also to the session's siblings. Letter case does not matter.
 */
public final class TemporaryViews {
    public static final String GLOBAL_DATABASE = "global_temp";
    private static final Condition ALREADY_EXISTS = new Condition("TEMP_TABLE_OR_VIEW_ALREADY_EXISTS", "42P07");

    private final Names<View> local;
    private final Names<View> global;
    private final Names<FunctionDefinition> functions;
    private volatile boolean hasShared;

    TemporaryViews() {
        this(new Names<>(), new Names<>(), new Names<>());
    }

    private TemporaryViews(Names<View> local, Names<View> global, Names<FunctionDefinition> functions) {
        this.local = local;
        this.global = global;
        this.functions = functions;
    }

    /** For another session, which shares only the global views. */
    TemporaryViews sibling() {
        return new TemporaryViews(new Names<>(), global, new Names<>());
    }

    /** The names as they are now. */
    TemporaryViews snapshot() {
        return new TemporaryViews(local.snapshot(), global.snapshot(), functions.snapshot());
    }

    Stream<View> all() {
        return Stream.of(local, global)
                .flatMap(views -> views.all().stream().flatMap(name -> views.find(name).stream()));
    }

    /** For a snapshot: forgets all other views. */
    void keepOnly(Collection<List<String>> names) {
        local.keepOnly(names.stream().filter(name -> name.size() == 1));
        global.keepOnly(names.stream().filter(TemporaryViews::isGlobal));
    }

    /** Whether this session has ever made a global view. */
    public boolean hasShared() {
        return hasShared;
    }

    public void create(Statement.NewView name, View view) {
        if (name.global()) {
            hasShared = true;
        }
        (name.global() ? global : local).change(name.name(), old -> {
            if (old instanceof View.Declared) {
                throw CatalogErrors.wrongKind(name.name(), false).at(name.position());
            }
            if (old != null && !name.replace()) {
                throw ALREADY_EXISTS
                        .error("There is a temporary view named %s already.", name.name())
                        .at(name.position())
                        .hint("Write CREATE OR REPLACE to replace it.");
            }
            return view;
        });
    }

    public void create(Statement.CreateTable create) {
        TableDefinition table = create.table();
        local.change(table.name(), old -> {
            if (old != null && !create.ifNotExists()) {
                throw Condition.TABLE_OR_VIEW_ALREADY_EXISTS
                        .error("There is a table or view named %s already.", table.name())
                        .at(table.position())
                        .hint("Drop it first, or write CREATE TABLE IF NOT EXISTS.");
            }
            return old != null ? old : new View.Declared(table);
        });
    }

    /** Returns whether there was one of that name. */
    @CanIgnoreReturnValue
    public boolean drop(List<String> name) {
        boolean exists = find(name).isPresent();
        if (exists) {
            (isGlobal(name) ? global : local).change(name.getLast(), old -> null);
        }
        return exists;
    }

    public void clear() {
        List.of(local, global, functions).forEach(Names::clear);
    }

    public Optional<View> find(List<String> name) {
        return name.size() == 1 || isGlobal(name)
                ? (isGlobal(name) ? global : local).find(name.getLast())
                : Optional.empty();
    }

    /** In lower case and sorted: those of the global views, or else all the others. */
    public List<String> names(boolean ofGlobal) {
        return (ofGlobal ? global : local).all();
    }

    public void createFunction(FunctionDefinition function) {
        functions.change(function.names().getFirst(), old -> function);
    }

    public void dropFunction(String name) {
        functions.change(name, old -> null);
    }

    public Optional<FunctionDefinition> function(String name) {
        return functions.find(name);
    }

    /** In lower case and sorted. */
    public List<String> functionNames() {
        return functions.all();
    }

    /** The name by which queries read the view. */
    public static List<String> key(Statement.NewView view) {
        return view.global() ? List.of(GLOBAL_DATABASE, view.name()) : List.of(view.name());
    }

    public static boolean isGlobal(List<String> name) {
        return name.size() == 2 && name.getFirst().equalsIgnoreCase(GLOBAL_DATABASE);
    }

    /** A map that is copied only when it changes after a snapshot. */
    private static final class Names<T> {
        private Map<String, T> values = new HashMap<>();
        private boolean isShared;

        synchronized Names<T> snapshot() {
            Names<T> snapshot = new Names<>();
            snapshot.values = values;
            isShared = true;
            return snapshot;
        }

        synchronized void change(String name, Function<@Nullable T, @Nullable T> change) {
            values = isShared ? new HashMap<>(values) : values;
            isShared = false;
            values.compute(name.toLowerCase(Locale.ROOT), (same, old) -> change.apply(old));
        }

        synchronized void keepOnly(Stream<List<String>> names) {
            Map<String, T> kept = new HashMap<>();
            names.map(name -> name.getLast().toLowerCase(Locale.ROOT))
                    .forEach(name -> kept.compute(name, (same, none) -> values.get(name)));
            values = kept;
        }

        synchronized void clear() {
            values = new HashMap<>();
        }

        synchronized Optional<T> find(String name) {
            return Optional.ofNullable(values.get(name.toLowerCase(Locale.ROOT)));
        }

        synchronized List<String> all() {
            return values.keySet().stream().sorted().toList();
        }
    }
}

package dev.mullion.command;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.job.JobReport;
import dev.mullion.function.expression.BindContext;
import dev.mullion.planner.analyzer.Analyzer;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Database;
import dev.mullion.planner.catalog.Metastore;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.plan.Insertion;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.Command.OnDatabase;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.session.SessionState;
import dev.mullion.session.Stores;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out one statement about the catalog, under the settings that the session has when it starts. */
public final class Commands {
    final SessionState session;
    final BindContext context;
    final Settings settings;
    private @Nullable JobReport report;

    public Commands(SessionState session, BindContext context) {
        this.session = session;
        this.context = context;
        settings = context.settings();
    }

    /** Gives the rows that the command answers with. */
    @CanIgnoreReturnValue
    public Plan execute(Command command) {
        switch (command) {
            case OnDatabase database -> {
                return new DatabaseCommands(this).execute(database);
            }
            case Command.Inquiry inquiry -> {
                return new Inquiries(this).answer(inquiry);
            }
            case Command.OnData data -> {
                return new DataCommands(this, table(data.name())).execute(data);
            }
            case Command.CreateTable create -> new TableCreation(this, create).run();
            case Command.CreateView create -> new ViewCommands(this).create(create);
            case Command.RedefineView redefine -> new ViewCommands(this).redefine(redefine);
            case Command.Alter alter -> new Alterations(this).alter(alter);
            case Command.OnCache cache -> new CacheCommands(this).execute(cache);
            case Command.CreateFunction create -> new FunctionCommands(this).create(create);
            case Command.DropFunction drop -> new FunctionCommands(this).drop(drop);
        }
        return CommandRows.NONE;
    }

    /** Of the job that the command ran, if it ran one. */
    public Optional<JobReport> report() {
        return Optional.ofNullable(report);
    }

    public Metastore store() {
        return session.stores().of(settings);
    }

    public QualifiedName qualify(List<String> name) {
        return QualifiedName.of(name, Stores.currentDatabase(settings));
    }

    /** The database of a name such as {@code [spark_catalog, sales]}, which must exist. An empty name means the current one. */
    public Database database(List<String> name) {
        String database = name.isEmpty() ? Stores.currentDatabase(settings) : databaseName(name);
        return store().database(database).orElseThrow(() -> CatalogErrors.noDatabase(database));
    }

    public Optional<View> find(List<String> name) {
        return session.catalog(context).view(name);
    }

    /** The table or view of that name, which must exist. */
    public View view(List<String> name) {
        return find(name)
                .orElseThrow(() -> CatalogErrors.NO_TABLE.error("There is no table or view named %s.", shown(name)));
    }

    /** The columns of the table or view. */
    public List<CatalogColumn> columns(List<String> name) {
        if (view(name) instanceof View.Stored(CatalogTable table)) {
            return table.columns();
        }
        return analyzer().analyze(new Relation.Table(name, null)).columns().stream()
                .map(column -> new CatalogColumn(column.name(), column.type(), column.nullable(), null, null, null))
                .toList();
    }

    CatalogColumn column(List<String> table, String name) {
        return columns(table).stream()
                .filter(candidate -> same(candidate.name(), name))
                .findFirst()
                .orElseThrow(() -> Condition.COLUMN_NOT_FOUND.error("%s has no column %s.", shown(table), name));
    }

    /** The stored table of that name, which must not be a view. */
    CatalogTable table(List<String> name) {
        if (view(name) instanceof View.Stored(CatalogTable table) && !table.isView()) {
            return table;
        }
        throw CatalogErrors.notTable(shown(name));
    }

    Analyzer analyzer() {
        return session.analyzer(context);
    }

    /** Runs the writes as one job. */
    public void insert(List<Insertion> insertions) {
        report = session.insert(insertions, settings);
    }

    boolean same(String column, String other) {
        return settings.caseSensitive() ? column.equals(other) : column.equalsIgnoreCase(other);
    }

    void requireDistinct(List<String> columns, String owner) {
        Set<String> seen = new HashSet<>();
        for (String column : columns) {
            if (!seen.add(settings.caseSensitive() ? column : column.toLowerCase(Locale.ROOT))) {
                throw Condition.COLUMN_ALREADY_EXISTS
                        .error("%s would have two columns named %s.", owner, column)
                        .hint("Give one of them another name.");
            }
        }
    }

    /** Runs a creation, which under IF NOT EXISTS may lose a race to another process. */
    static void tolerating(Condition exists, boolean isTolerated, Runnable creation) {
        try {
            creation.run();
        } catch (MullionException error) {
            if (!isTolerated || !error.condition().equals(exists)) {
                throw error;
            }
        }
    }

    /** The last part of a database's name, whose catalog is checked. */
    public static String databaseName(List<String> written) {
        return QualifiedName.of(Stream.concat(written.stream(), Stream.of("")).toList(), Database.DEFAULT)
                .database();
    }

    public static String shown(List<String> name) {
        return name.stream().map(QualifiedName::quoted).collect(Collectors.joining("."));
    }
}

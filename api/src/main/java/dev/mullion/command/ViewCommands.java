package dev.mullion.command;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import dev.mullion.columns.setting.Settings;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.analyzer.Analyzer;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Metastore;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.Command.IfExists;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.session.QueryCatalog;
import dev.mullion.session.Stores;
import dev.mullion.session.TemporaryViews;
import dev.mullion.time.Micros;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Creates temporary and stored views. */
public final class ViewCommands {
    private final Commands commands;

    public ViewCommands(Commands commands) {
        this.commands = commands;
    }

    /** A view keeps the columns that it was created with, even if a view under its {@code *} gains or moves some. */
    public void create(Statement.CreateView create) {
        Statement.NewView view = create.view();
        Position position = view.position();
        List<String> columns = names(commands.analyzer().analyzeView(TemporaryViews.key(view), create.query()));
        List<Expr> items = columns.stream()
                .<Expr>map(column -> new Expr.Name(List.of(column), position))
                .toList();
        Relation query = new Relation.Aliased(create.query(), view.name(), List.of(), position);
        add(
                view,
                columns,
                new View.OfQuery(
                        new Relation.Select(query, false, items, Relation.Groups.NONE, null, position),
                        commands.settings));
    }

    public void create(Statement.CreateSourceView create) {
        TableSpec spec = commands.session
                .connectors()
                .withSchema(create.format(), create.options(), create.schema(), commands.settings);
        add(create.view(), requireNonNull(spec.schema()).names(), new View.OfTable(spec));
    }

    void create(Command.CreateView create) {
        QualifiedName name = commands.qualify(create.name());
        boolean replaces = create.ifExists() == IfExists.REPLACE;
        TableChecks.requireUnreserved(create.properties());
        requireNonNull(commands.database(List.of(name.database())));
        Commands.tolerating(Condition.TABLE_OR_VIEW_ALREADY_EXISTS, create.ifExists() == IfExists.IGNORE, () -> {
            commands.store().table(name).ifPresent(old -> {
                if (!replaces || !old.isView()) {
                    throw replaces ? CatalogErrors.notView(name.toString()) : CatalogErrors.tableExists(name);
                }
            });
            CatalogTable view = define(name, create.columns(), create.query());
            commands.store()
                    .createTable(
                            view.withProperties(create.comment(), Map.of())
                                    .withProperties(create.properties(), List.of()),
                            replaces,
                            Metastore.Filling.NONE);
            commands.session.caches().refresh();
        });
    }

    void redefine(Command.RedefineView redefine) {
        List<String> name = redefine.name();
        switch (commands.view(name)) {
            case View.Stored(CatalogTable old)
            when old.isView() -> {
                CatalogTable view = define(old.name(), List.of(), redefine.query());
                commands.store()
                        .alterTable(
                                old.name(),
                                current -> current.with(view.content()).withColumns(view.columns()));
                commands.session.caches().refresh();
            }
            case View.Stored table -> throw CatalogErrors.notView(Commands.shown(name));
            default ->
                create(new Statement.CreateView(
                        new Statement.NewView(name.getLast(), name.size() > 1, true, null),
                        redefine.query().relation()));
        }
    }

    private void add(Statement.NewView name, List<String> columns, View view) {
        commands.requireDistinct(columns, "The view " + name.name());
        commands.session.views().create(name, view);
        commands.session.caches().names().removeOutdated();
    }

    private CatalogTable define(QualifiedName name, List<Command.ViewColumn> listed, Command.ViewQuery query) {
        Plan plan = new Analyzer(
                        commands.session.catalog(commands.context).observedBy(onlyStored(name)), commands.context)
                .analyzeView(name.parts(), query.relation());
        // Only the text is stored, so it must stand without the statement's parameters.
        requireNonNull(SqlParser.parse(query.text()));
        List<Column> given = plan.columns();
        if (!listed.isEmpty() && listed.size() != given.size()) {
            throw new Condition("CREATE_VIEW_COLUMN_ARITY_MISMATCH", "21S01")
                    .sub(listed.size() > given.size() ? "NOT_ENOUGH_DATA_COLUMNS" : "TOO_MANY_DATA_COLUMNS")
                    .error("The view %s lists %d columns, but its query gives %d.", name, listed.size(), given.size());
        }
        List<CatalogColumn> columns = new ArrayList<>();
        for (Column column : given) {
            Command.ViewColumn named =
                    listed.isEmpty() ? new Command.ViewColumn(column.name(), null) : listed.get(columns.size());
            columns.add(new CatalogColumn(
                    named.name(),
                    TableCreation.nullable(named.name(), column.type()).type(),
                    named.comment()));
        }
        commands.requireDistinct(columns.stream().map(CatalogColumn::name).toList(), "The view " + name);
        boolean hasGeneratedName = hasUnnamedItem(query.relation());
        if (hasGeneratedName && listed.isEmpty()) {
            throw new Condition("CREATE_PERMANENT_VIEW_WITHOUT_ALIAS", "0A000")
                    .error("Each column of the view %s needs a name.", name)
                    .hint("Name its expressions with AS.");
        }
        boolean isByName = !hasGeneratedName
                && names(plan).stream()
                                .map(column -> column.toLowerCase(Locale.ROOT))
                                .distinct()
                                .count()
                        == given.size();
        Map<String, String> settings = new TreeMap<>(commands.settings.values());
        settings.keySet().retainAll(CatalogTable.Query.SETTINGS);
        settings.put(Settings.TIME_ZONE, commands.settings.timeZone());
        settings.put(Settings.CASE_SENSITIVE, String.valueOf(commands.settings.caseSensitive()));
        CatalogTable.Query stored = new CatalogTable.Query(
                query.text(), Stores.currentDatabase(commands.settings), settings, isByName ? names(plan) : List.of());
        return new CatalogTable(
                name, "", columns, stored, null, Map.of(), commands.context.now() / Micros.PER_MILLISECOND);
    }

    private static boolean hasUnnamedItem(Relation query) {
        return switch (query) {
            case Relation.Select select ->
                select.items().stream()
                        .anyMatch(item -> item instanceof Expr.Case
                                || item instanceof Expr.Over
                                || (item instanceof Expr.Call call && !Analyzer.isGenerator(call.name())));
            case Relation.Arranged arranged -> hasUnnamedItem(arranged.input());
            case Relation.Limit limit -> hasUnnamedItem(limit.input());
            case Relation.With with -> hasUnnamedItem(with.body());
            case Relation.SetOperation operation ->
                hasUnnamedItem(operation.inputs().getFirst());
            default -> false;
        };
    }

    private static QueryCatalog.Observer onlyStored(QualifiedName view) {
        return new QueryCatalog.Observer() {
            @Override
            public void foundView(List<String> name, View found) {
                if (!(found instanceof View.Stored)) {
                    throw refusal(Commands.shown(name));
                }
            }

            @Override
            public void foundTemporaryFunction(String name) {
                throw refusal(name);
            }

            @Override
            public boolean usesCacheOf(View other) {
                return false;
            }

            private MullionException refusal(String temporary) {
                return new Condition("INVALID_TEMP_OBJ_REFERENCE", "42K0F")
                        .error("The view %s would outlast %s, which ends with the session.", view, temporary)
                        .hint("Write CREATE TEMP VIEW.");
            }
        };
    }

    private static List<String> names(Plan plan) {
        return plan.columns().stream().map(Column::name).toList();
    }
}

package dev.mullion;

import static java.util.Objects.requireNonNull;

import dev.mullion.Result.Kind;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import dev.mullion.columns.setting.Settings;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.planner.syntax.TableDefinition;
import dev.mullion.session.CommandRows;
import dev.mullion.session.Explanation;
import dev.mullion.session.FunctionRows;
import dev.mullion.session.SessionSettings;
import dev.mullion.session.SessionState;
import dev.mullion.session.TemporaryViews;
import java.util.ArrayList;
import java.util.List;

/** Carries out each kind of statement. */
final class Statements {
    private final SessionState session;
    private final SessionSettings settings;
    private final TemporaryViews views;

    Statements(SessionState session) {
        this.session = session;
        settings = session.settings();
        views = session.views();
    }

    Result execute(Statement statement) {
        BindContext context = session.context();
        RunReport report = statement instanceof Statement.Inserts inserts
                ? RunReport.of(session.insert(session.analyzer(context).analyze(inserts), context.settings()))
                : RunReport.NOTHING;
        return new Result(kind(statement), rows(statement, context), context, session, report);
    }

    private static Kind kind(Statement statement) {
        if (statement instanceof Statement.Explain || statement instanceof Statement.ExplainInserts) {
            return Kind.TEXT;
        }
        boolean asks = statement instanceof Statement.Query
                || statement instanceof Statement.Describe
                || statement instanceof Statement.ShowTables
                || statement instanceof Statement.ShowFunctions
                || statement instanceof Statement.DescribeFunction
                || statement instanceof Statement.ShowSettings;
        return asks ? Kind.TABLE : Kind.CONFIRMATION;
    }

    private Plan rows(Statement statement, BindContext context) {
        return switch (statement) {
            case Statement.Query query -> analyze(query.query(), context);
            case Statement.Explain explain ->
                CommandRows.explanation(
                        Explanation.of(analyze(explain.query(), context), explain.mode(), context.settings()));
            case Statement.Describe describe -> describe(describe.relation(), context);
            case Statement.Inserts done -> CommandRows.NONE;
            case Statement.ExplainInserts explain ->
                CommandRows.explanation(Explanation.of(
                        session.analyzer(context).analyze(explain.inserts()), explain.mode(), context.settings()));
            case Statement.ShowTables show -> CommandRows.tables(views.names());
            case Statement.CreateTable create -> {
                session.analyzer(context).analyzeTable(create.table());
                views.create(create);
                yield CommandRows.NONE;
            }
            case Statement.DropTable drop -> {
                views.drop(drop);
                yield CommandRows.NONE;
            }
            case Statement.ShowFunctions show -> FunctionRows.names(show, session.catalog(context));
            case Statement.DescribeFunction describe -> FunctionRows.description(describe, session.catalog(context));
            case Statement.ShowSettings show -> CommandRows.settings(settings.show(show.key()));
            case Statement.SetSetting set -> set(set);
            case Statement.ResetSettings reset -> {
                settings.reset(reset.key());
                yield CommandRows.NONE;
            }
            case Statement.ResetSession reset -> {
                settings.reset(null);
                views.clear();
                session.caches().clear();
                yield CommandRows.NONE;
            }
            case Statement.CreateView create -> createView(create, context);
            case Statement.CreateSourceView create -> createSourceView(create, context.settings());
            case Statement.DropView drop -> {
                views.drop(drop);
                yield CommandRows.NONE;
            }
        };
    }

    private Plan analyze(Relation query, BindContext context) {
        return session.analyzer(context).analyze(query);
    }

    private Plan describe(Relation relation, BindContext context) {
        if (relation instanceof Relation.Table named
                && views.find(named.name()).orElse(null) instanceof View.Declared(TableDefinition table)) {
            return CommandRows.description(table, session.analyzer(context).analyzeTable(table));
        }
        return CommandRows.description(analyze(relation, context));
    }

    private Plan set(Statement.SetSetting set) {
        try {
            settings.set(set.key(), set.value());
        } catch (MullionException invalid) {
            throw invalid.at(set.position());
        }
        return CommandRows.settings(settings.show(set.key()));
    }

    private Plan createView(Statement.CreateView create, BindContext context) {
        Plan plan = session.analyzer(context).analyzeView(TemporaryViews.key(create.view()), create.query());
        List<String> columns = plan.columns().stream().map(Column::name).toList();
        views.create(
                create.view(),
                new View.OfQuery(withColumns(create, columns), context.settings()),
                columns,
                context.settings().caseSensitive());
        return CommandRows.NONE;
    }

    /** A view keeps the columns that it was created with, even if a view under its {@code *} gains or moves some. */
    private static Relation withColumns(Statement.CreateView create, List<String> columns) {
        Position position = create.view().position();
        List<Expr> items = new ArrayList<>();
        for (String column : columns) {
            items.add(new Expr.Name(List.of(column), position));
        }
        Relation query = new Relation.Aliased(create.query(), create.view().name(), List.of(), position);
        return new Relation.Select(query, false, items, Relation.Groups.NONE, null, position);
    }

    private Plan createSourceView(Statement.CreateSourceView create, Settings current) {
        try {
            TableSpec spec =
                    session.connectors().withSchema(create.format(), create.options(), create.schema(), current);
            views.create(
                    create.view(),
                    new View.OfTable(spec),
                    requireNonNull(spec.schema()).names(),
                    current.caseSensitive());
        } catch (MullionException invalid) {
            throw invalid.at(create.view().position());
        }
        return CommandRows.NONE;
    }
}

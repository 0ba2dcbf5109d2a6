package dev.mullion;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.Result.Kind;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import dev.mullion.command.Alterations;
import dev.mullion.command.CommandRows;
import dev.mullion.command.Commands;
import dev.mullion.command.Descriptions;
import dev.mullion.command.FunctionRows;
import dev.mullion.command.InsertCommands;
import dev.mullion.command.ViewCommands;
import dev.mullion.function.expression.BindContext;
import dev.mullion.planner.plan.Insertion;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.session.Explanation;
import dev.mullion.session.MeasuredRun;
import dev.mullion.session.SessionSettings;
import dev.mullion.session.SessionState;
import dev.mullion.session.Stores;
import dev.mullion.session.TemporaryViews;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
        Commands commands = new Commands(session, context);
        if (statement instanceof Statement.Inserts inserts) {
            new InsertCommands(commands).execute(inserts);
        }
        Plan rows = rows(statement, commands, context);
        return new Result(
                kind(statement),
                rows,
                context,
                session,
                commands.report().map(RunReport::of).orElse(RunReport.NOTHING));
    }

    static Kind kind(Statement statement) {
        if (statement instanceof Statement.Explain
                || statement instanceof Statement.ExplainAnalyze
                || statement instanceof Statement.ExplainInserts) {
            return Kind.TEXT;
        }
        boolean asks = statement instanceof Statement.Query
                || statement instanceof Statement.Describe
                || (statement instanceof Statement.OnCatalog onCatalog
                        && onCatalog.command() instanceof Command.Question)
                || statement instanceof Statement.ShowFunctions
                || statement instanceof Statement.DescribeFunction
                || statement instanceof Statement.ShowSettings;
        return asks ? Kind.TABLE : Kind.CONFIRMATION;
    }

    private Plan rows(Statement statement, Commands commands, BindContext context) {
        return switch (statement) {
            case Statement.Query query -> analyze(query.query(), context);
            case Statement.Explain explain ->
                CommandRows.explanation(
                        Explanation.of(analyze(explain.query(), context), explain.mode(), context.settings()));
            case Statement.Describe describe -> Descriptions.of(analyze(describe.relation(), context));
            case Statement.ExplainAnalyze(Statement measured) ->
                CommandRows.explanation(measure(measured, commands, context));
            case Statement.Inserts done -> CommandRows.NONE;
            case Statement.ExplainInserts explain ->
                CommandRows.explanation(Explanation.of(
                        session.analyzer(context).analyze(explain.inserts()), explain.mode(), context.settings()));
            case Statement.OnCatalog(Command command, Position position) ->
                at(position, () -> commands.execute(command));
            case Statement.CreateTable create -> {
                session.analyzer(context).analyzeTable(create.table());
                views.create(create);
                yield CommandRows.NONE;
            }
            case Statement.DropTable drop -> confirm(drop.position(), () -> new Alterations(commands).drop(drop));
            case Statement.ShowFunctions show ->
                FunctionRows.names(
                        show,
                        show.database().isEmpty()
                                ? session.catalog(context)
                                : session.catalog(context)
                                        .inDatabase(commands.database(show.database())
                                                .name()));
            case Statement.DescribeFunction describe -> FunctionRows.description(describe, session.catalog(context));
            case Statement.ShowSettings show -> CommandRows.settings(settings.show(show.key()));
            case Statement.SetSetting set -> set(set);
            case Statement.ResetSettings reset -> {
                settings.reset(reset.key());
                String database = Stores.currentDatabase(context.settings());
                if (reset.key() == null && !database.equals(Stores.currentDatabase(settings.current()))) {
                    Stores.setCurrentDatabase(settings, database);
                }
                yield CommandRows.NONE;
            }
            case Statement.ResetSession reset -> {
                settings.reset(null);
                views.clear();
                session.caches().clear();
                yield CommandRows.NONE;
            }
            case Statement.CreateView create ->
                confirm(create.view().position(), () -> new ViewCommands(commands).create(create));
            case Statement.CreateSourceView create ->
                confirm(create.view().position(), () -> new ViewCommands(commands).create(create));
            case Statement.DropView drop -> confirm(drop.position(), () -> new Alterations(commands).drop(drop));
        };
    }

    private String measure(Statement statement, Commands commands, BindContext context) {
        if (statement instanceof Statement.Inserts inserts) {
            List<Plan> plans = session.analyzer(context).analyze(inserts).stream()
                    .map(Insertion::rows)
                    .toList();
            return MeasuredRun.of(
                    plans, session.runner(), context.settings(), () -> new InsertCommands(commands).execute(inserts));
        }
        return MeasuredRun.of(
                analyze(((Statement.Query) statement).query(), context), session.runner(), context.settings());
    }

    private Plan analyze(Relation query, BindContext context) {
        return session.analyzer(context).analyze(query);
    }

    private Plan set(Statement.SetSetting set) {
        confirm(set.position(), () -> settings.set(set.key(), set.value()));
        return CommandRows.settings(settings.show(set.key()));
    }

    @CanIgnoreReturnValue
    private static Plan confirm(@Nullable Position position, Runnable command) {
        return at(position, () -> {
            command.run();
            return CommandRows.NONE;
        });
    }

    private static Plan at(@Nullable Position position, Supplier<Plan> command) {
        try {
            return command.get();
        } catch (MullionException error) {
            throw error.at(position);
        }
    }
}

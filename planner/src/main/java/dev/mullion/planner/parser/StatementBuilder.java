package dev.mullion.planner.parser;

import static java.util.Objects.requireNonNullElse;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Position;
import dev.mullion.planner.parser.SqlGrammar.CatalogStatementContext;
import dev.mullion.planner.parser.SqlGrammar.CreateTableContext;
import dev.mullion.planner.parser.SqlGrammar.CreateViewContext;
import dev.mullion.planner.parser.SqlGrammar.DescribeContext;
import dev.mullion.planner.parser.SqlGrammar.DropTableContext;
import dev.mullion.planner.parser.SqlGrammar.DropViewContext;
import dev.mullion.planner.parser.SqlGrammar.ExplainContext;
import dev.mullion.planner.parser.SqlGrammar.InsertStatementContext;
import dev.mullion.planner.parser.SqlGrammar.QueryStatementContext;
import dev.mullion.planner.parser.SqlGrammar.SetTimeZoneContext;
import dev.mullion.planner.parser.SqlGrammar.SettingContext;
import dev.mullion.planner.parser.SqlGrammar.StatementContext;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.planner.syntax.Statement.ExplainMode;
import java.util.List;

/** Builds statements from their parse trees. */
final class StatementBuilder {
    private final Source source;
    private final RelationBuilder relations;

    StatementBuilder(Source source) {
        this.source = source;
        relations = new RelationBuilder(source);
    }

    Statement statement(StatementContext tree) {
        return switch (tree) {
            case QueryStatementContext query -> new Statement.Query(relations.query(query.query()));
            case SettingContext setting -> new SettingBuilder(source).setting(setting);
            case SetTimeZoneContext zone -> new SettingBuilder(source).timeZone(zone);
            case SqlGrammar.SetCatalogContext set ->
                new Statement.OnCatalog(
                        new Command.UseCatalog(
                                set.name() == null ? LiteralBuilder.string(set.stop) : Names.of(set.name())),
                        source.at(set.stop));
            case CreateViewContext view -> createView(view);
            case DropViewContext drop ->
                new Statement.DropView(
                        Names.of(drop.dottedName().name()), drop.IF() != null, source.at(drop.dottedName()));
            case CreateTableContext create ->
                new Statement.CreateTable(
                        new TableBuilder(source, relations.expressions()).table(create), create.EXISTS() != null);
            case DropTableContext drop ->
                new Statement.DropTable(
                        Names.of(drop.dottedName().name()),
                        drop.IF() != null,
                        drop.TEMP() != null || drop.TEMPORARY() != null,
                        source.at(drop.dottedName()));
            case CatalogStatementContext command -> new CommandBuilder(source, relations).statement(command.command());
            case InsertStatementContext insert -> new InsertBuilder(source, relations).inserts(insert.inserts());
            case ExplainContext explain -> explain(explain);
            case SqlGrammar.ShowFunctionsContext show -> showFunctions(show);
            case SqlGrammar.DescribeFunctionContext describe -> describeFunction(describe);
            case DescribeContext describe -> describe(relations.query(describe.query()), source.at(describe));
            default -> throw new IllegalStateException(tree.getText());
        };
    }

    /** {@code DESCRIBE TABLE name} has been read as the query {@code TABLE name}. */
    private static Statement describe(Relation query, Position position) {
        return query instanceof Relation.Table table
                ? new Statement.OnCatalog(
                        new Command.DescribeTable(table.name(), false, null),
                        requireNonNullElse(table.position(), position))
                : new Statement.Describe(query);
    }

    private Statement explain(ExplainContext tree) {
        if (tree.ANALYZE() != null) {
            return new Statement.ExplainAnalyze(
                    tree.query() != null
                            ? new Statement.Query(relations.query(tree.query()))
                            : new InsertBuilder(source, relations).inserts(tree.inserts()));
        }
        ExplainMode mode =
                tree.explainMode == null ? ExplainMode.SIMPLE : ExplainMode.valueOf(Tokens.upper(tree.explainMode));
        return tree.query() != null
                ? new Statement.Explain(mode, relations.query(tree.query()))
                : new Statement.ExplainInserts(mode, new InsertBuilder(source, relations).inserts(tree.inserts()));
    }

    private Statement createView(CreateViewContext tree) {
        List<String> name = Names.of(tree.dottedName(0).name());
        Position position = source.at(tree.dottedName(0));

        if (name.size() > 1) {
            throw Condition.TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS
                    .error("The name of a temporary view has one part.")
                    .at(position);
        }
        Statement.NewView view =
                new Statement.NewView(name.getFirst(), tree.GLOBAL() != null, tree.REPLACE() != null, position);
        if (tree.query() == null) {
            return new Statement.CreateSourceView(
                    view,
                    String.join(".", Names.of(tree.format.name())),
                    tree.fields() == null ? null : new TypeBuilder(source).struct(tree.fields()),
                    Options.all(tree.optionList(), source));
        }
        Relation query = relations.query(tree.query());
        return new Statement.CreateView(
                view,
                tree.names() == null
                        ? query
                        : new Relation.Aliased(
                                query, view.name(), Names.listed(tree.names()), source.at(tree.names())));
    }

    private Statement showFunctions(SqlGrammar.ShowFunctionsContext tree) {
        int kind = tree.kind == null ? SqlLexer.ALL : tree.kind.getType();
        String pattern = tree.STRING() != null
                ? LiteralBuilder.string(tree.STRING().getSymbol())
                : tree.pattern != null ? Names.of(tree.pattern.name()).getLast() : "*";
        return new Statement.ShowFunctions(
                kind != SqlLexer.USER,
                kind != SqlLexer.SYSTEM,
                tree.database == null ? List.of() : Names.of(tree.database.name()),
                pattern);
    }

    private Statement describeFunction(SqlGrammar.DescribeFunctionContext tree) {
        String name = tree.symbol == null
                ? String.join(".", Names.of(tree.dottedName().name()))
                : tree.symbol.getType() == SqlLexer.STRING ? LiteralBuilder.string(tree.symbol) : tree.symbol.getText();
        return new Statement.DescribeFunction(name, source.at(tree.stop));
    }
}

package dev.mullion.planner.parser;

import static java.util.Objects.requireNonNullElse;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.planner.parser.SqlGrammar.AlterContext;
import dev.mullion.planner.parser.SqlGrammar.AlterDatabaseContext;
import dev.mullion.planner.parser.SqlGrammar.AnalyzeTableContext;
import dev.mullion.planner.parser.SqlGrammar.AnalyzeTablesContext;
import dev.mullion.planner.parser.SqlGrammar.CacheContext;
import dev.mullion.planner.parser.SqlGrammar.ClearCacheContext;
import dev.mullion.planner.parser.SqlGrammar.CommandContext;
import dev.mullion.planner.parser.SqlGrammar.CommentContext;
import dev.mullion.planner.parser.SqlGrammar.CommentOnDatabaseContext;
import dev.mullion.planner.parser.SqlGrammar.CommentOnTableContext;
import dev.mullion.planner.parser.SqlGrammar.CreateDatabaseContext;
import dev.mullion.planner.parser.SqlGrammar.CreateFunctionContext;
import dev.mullion.planner.parser.SqlGrammar.CreateStoredTableContext;
import dev.mullion.planner.parser.SqlGrammar.CreateStoredViewContext;
import dev.mullion.planner.parser.SqlGrammar.DataCommandContext;
import dev.mullion.planner.parser.SqlGrammar.DatabaseCommandContext;
import dev.mullion.planner.parser.SqlGrammar.DefinitionCommandContext;
import dev.mullion.planner.parser.SqlGrammar.DescribeDatabaseContext;
import dev.mullion.planner.parser.SqlGrammar.DescribeTableContext;
import dev.mullion.planner.parser.SqlGrammar.DottedNameContext;
import dev.mullion.planner.parser.SqlGrammar.DropDatabaseContext;
import dev.mullion.planner.parser.SqlGrammar.DropFunctionContext;
import dev.mullion.planner.parser.SqlGrammar.IfNotExistsContext;
import dev.mullion.planner.parser.SqlGrammar.LikePatternContext;
import dev.mullion.planner.parser.SqlGrammar.LoadDataContext;
import dev.mullion.planner.parser.SqlGrammar.LocationContext;
import dev.mullion.planner.parser.SqlGrammar.NameContext;
import dev.mullion.planner.parser.SqlGrammar.PartitionSpecContext;
import dev.mullion.planner.parser.SqlGrammar.PropertiesContext;
import dev.mullion.planner.parser.SqlGrammar.PropertyKeyContext;
import dev.mullion.planner.parser.SqlGrammar.PropertyKeysContext;
import dev.mullion.planner.parser.SqlGrammar.QueryContext;
import dev.mullion.planner.parser.SqlGrammar.RefreshContext;
import dev.mullion.planner.parser.SqlGrammar.RepairContext;
import dev.mullion.planner.parser.SqlGrammar.ShowCatalogsContext;
import dev.mullion.planner.parser.SqlGrammar.ShowColumnsContext;
import dev.mullion.planner.parser.SqlGrammar.ShowCreateTableContext;
import dev.mullion.planner.parser.SqlGrammar.ShowCurrentDatabaseContext;
import dev.mullion.planner.parser.SqlGrammar.ShowDatabasesContext;
import dev.mullion.planner.parser.SqlGrammar.ShowPartitionsContext;
import dev.mullion.planner.parser.SqlGrammar.ShowPropertiesContext;
import dev.mullion.planner.parser.SqlGrammar.ShowTableDetailsContext;
import dev.mullion.planner.parser.SqlGrammar.ShowTablesContext;
import dev.mullion.planner.parser.SqlGrammar.TruncateContext;
import dev.mullion.planner.parser.SqlGrammar.UncacheContext;
import dev.mullion.planner.parser.SqlGrammar.UseDatabaseContext;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.Command.IfExists;
import dev.mullion.planner.syntax.InsertTarget;
import dev.mullion.planner.syntax.Statement;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds the statements about the catalog from their parse trees. */
record CommandBuilder(Source source, RelationBuilder relations) {
    Statement statement(CommandContext tree) {
        ParserRuleContext inner = tree.getChild(ParserRuleContext.class, 0);
        Command command = switch (inner) {
            case DatabaseCommandContext database -> onDatabase(database);
            case DefinitionCommandContext definition -> definition(definition);
            case DataCommandContext data -> onData(data);
            default -> inquiry(inner);
        };
        DottedNameContext name = inner.getChild(DottedNameContext.class, 0);
        return new Statement.OnCatalog(command, source.at(name == null ? tree : name));
    }

    private Command onDatabase(DatabaseCommandContext tree) {
        return switch (tree) {
            case CreateDatabaseContext create -> {
                LocationContext location = atMostOne(create.location());
                yield new Command.CreateDatabase(
                        name(create.dottedName()),
                        create.ifNotExists() != null,
                        requireNonNullElse(comment(atMostOne(create.comment())), ""),
                        location == null ? null : LiteralBuilder.string(location.stop),
                        properties(atMostOne(create.properties())));
            }
            case DropDatabaseContext drop ->
                new Command.DropDatabase(name(drop.dottedName()), drop.ifExists() != null, drop.CASCADE() != null);
            case AlterDatabaseContext alter ->
                new Command.AlterDatabase(
                        name(alter.dottedName()),
                        null,
                        new Command.ChangeProperties(properties(alter.properties()), keys(alter.propertyKeys())));
            case CommentOnDatabaseContext comment ->
                new Command.AlterDatabase(
                        name(comment.dottedName()),
                        comment.NULL() == null ? LiteralBuilder.string(comment.stop) : "",
                        new Command.ChangeProperties(Map.of(), List.of()));
            case UseDatabaseContext use -> new Command.UseDatabase(name(use.dottedName()));
            case ShowDatabasesContext show -> new Command.ShowDatabases(pattern(show.likePattern()));
            case ShowCurrentDatabaseContext show -> new Command.ShowCurrentDatabase();
            case ShowCatalogsContext show -> new Command.ShowCatalogs(pattern(show.likePattern()));
            case DescribeDatabaseContext describe ->
                new Command.DescribeDatabase(name(describe.dottedName()), describe.EXTENDED() != null);
            default -> throw new IllegalStateException(tree.getText());
        };
    }

    private Command definition(DefinitionCommandContext tree) {
        return switch (tree) {
            case CreateStoredTableContext create ->
                new Command.CreateTable(
                        name(create.dottedName(0)),
                        ifExists(create.REPLACE() != null, create.ifNotExists()),
                        create.CREATE() == null,
                        new TableClausesBuilder(this).clauses(create),
                        create.model == null ? null : name(create.model),
                        create.query() == null ? null : relations.query(create.query()));
            case CreateStoredViewContext create ->
                new Command.CreateView(
                        name(create.dottedName()),
                        ifExists(create.REPLACE() != null, create.ifNotExists()),
                        create.viewColumn().stream()
                                .map(column ->
                                        new Command.ViewColumn(Names.of(column.name()), comment(column.comment())))
                                .toList(),
                        comment(atMostOne(create.comment())),
                        properties(atMostOne(create.properties())),
                        viewQuery(create.query()));
            case AlterContext alter ->
                new AlterationBuilder(this, name(alter.dottedName()), alter.VIEW() != null).command(alter.alteration());
            case CommentOnTableContext comment ->
                new Command.Alter(
                        name(comment.dottedName()),
                        false,
                        comment.NULL() == null
                                ? new Command.ChangeProperties(
                                        Map.of("comment", LiteralBuilder.string(comment.stop)), List.of())
                                : new Command.ChangeProperties(Map.of(), List.of("comment")));
            case CreateFunctionContext create ->
                new Command.CreateFunction(
                        name(create.dottedName()),
                        ifExists(create.REPLACE() != null, create.ifNotExists()),
                        create.TEMP() != null || create.TEMPORARY() != null,
                        LiteralBuilder.string(create.className),
                        create.jars.stream().map(LiteralBuilder::string).toList());
            case DropFunctionContext drop ->
                new Command.DropFunction(
                        name(drop.dottedName()),
                        drop.ifExists() != null,
                        drop.TEMP() != null || drop.TEMPORARY() != null);
            default -> throw new IllegalStateException(tree.getText());
        };
    }

    private Command onData(DataCommandContext tree) {
        return switch (tree) {
            case LoadDataContext load ->
                new Command.LoadData(
                        name(load.dottedName()),
                        LiteralBuilder.string(load.STRING().getSymbol()),
                        load.LOCAL() != null,
                        load.OVERWRITE() != null,
                        partition(load.partitionSpec()));
            case TruncateContext truncate ->
                new Command.Truncate(name(truncate.dottedName()), partition(truncate.partitionSpec()));
            case RepairContext repair ->
                new Command.Repair(
                        name(repair.dottedName()),
                        repair.DROP() == null,
                        repair.DROP() != null || repair.SYNC() != null);
            case RefreshContext refresh ->
                refresh.STRING() == null
                        ? new Command.RefreshTable(name(refresh.dottedName()))
                        : new Command.RefreshPath(LiteralBuilder.string(refresh.stop));
            case AnalyzeTableContext analyze ->
                new Command.Analyze(
                        name(analyze.dottedName()), partition(analyze.partitionSpec()), Names.of(analyze.name()));
            case AnalyzeTablesContext analyze -> new Command.AnalyzeDatabase(database(analyze.dottedName()));
            case CacheContext cache ->
                new Command.Cache(
                        name(cache.dottedName()),
                        cache.LAZY() != null,
                        Options.all(cache.optionList(), source),
                        cache.query() == null ? null : relations.query(cache.query()));
            case UncacheContext uncache -> new Command.Uncache(name(uncache.dottedName()), uncache.ifExists() != null);
            case ClearCacheContext clear -> new Command.ClearCache();
            default -> throw new IllegalStateException(tree.getText());
        };
    }

    private Command inquiry(ParserRuleContext tree) {
        return switch (tree) {
            case ShowTablesContext show ->
                new Command.ShowTables(database(show.dottedName()), show.VIEWS() != null, pattern(show.likePattern()));
            case ShowTableDetailsContext show ->
                new Command.ShowTableDetails(database(show.dottedName()), pattern(show.likePattern()));
            case ShowColumnsContext show -> new Command.ShowColumns(inDatabase(name(show.dottedName()), show.name()));
            case ShowPartitionsContext show ->
                new Command.ShowPartitions(name(show.dottedName()), partition(show.partitionSpec()));
            case ShowPropertiesContext show ->
                new Command.ShowProperties(
                        name(show.dottedName()), show.propertyKey() == null ? null : key(show.propertyKey()));
            case ShowCreateTableContext show -> new Command.ShowCreateTable(name(show.dottedName()));
            case DescribeTableContext describe
            when describe.partitionSpec() != null ->
                new Command.DescribePartition(
                        name(describe.dottedName()),
                        describe.EXTENDED() != null || describe.FORMATTED() != null,
                        partition(describe.partitionSpec()));
            case DescribeTableContext describe ->
                new Command.DescribeTable(
                        name(describe.dottedName()),
                        describe.EXTENDED() != null || describe.FORMATTED() != null,
                        describe.name() == null ? null : Names.of(describe.name()));
            default -> throw new IllegalStateException(tree.getText());
        };
    }

    private List<String> inDatabase(List<String> table, @Nullable NameContext database) {
        if (database != null && table.size() > 1 && !table.get(table.size() - 2).equalsIgnoreCase(Names.of(database))) {
            throw invalid("The table's name has another database.", database);
        }
        return database == null ? table : List.of(Names.of(database), table.getLast());
    }

    private IfExists ifExists(boolean replaces, @Nullable IfNotExistsContext ignores) {
        if (replaces && ignores != null) {
            throw invalid("Write either OR REPLACE or IF NOT EXISTS.", ignores);
        }
        return replaces ? IfExists.REPLACE : ignores != null ? IfExists.IGNORE : IfExists.FAIL;
    }

    Command.ViewQuery viewQuery(QueryContext tree) {
        return new Command.ViewQuery(relations.query(tree), source.textOf(tree));
    }

    List<InsertTarget.Partition> partition(@Nullable PartitionSpecContext tree) {
        return new InsertBuilder(source, relations).partition(tree);
    }

    Map<String, String> properties(@Nullable PropertiesContext tree) {
        return Options.all(tree == null ? List.of() : tree.option(), source);
    }

    <T extends ParserRuleContext> @Nullable T atMostOne(List<T> clauses) {
        if (clauses.size() > 1) {
            throw new Condition("DUPLICATE_CLAUSES", "42614")
                    .error("This clause is given twice.")
                    .at(source.at(clauses.get(1).start));
        }
        return clauses.isEmpty() ? null : clauses.getFirst();
    }

    MullionException invalid(String reason, ParserRuleContext place) {
        return Condition.INVALID_SQL_SYNTAX.error("%s", reason).at(source.at(place));
    }

    static @Nullable String comment(@Nullable CommentContext tree) {
        return tree == null ? null : LiteralBuilder.string(tree.stop);
    }

    /** Empty for the current one. */
    private static List<String> database(@Nullable DottedNameContext tree) {
        return tree == null ? List.of() : name(tree);
    }

    static List<String> keys(@Nullable PropertyKeysContext tree) {
        return tree == null
                ? List.of()
                : tree.propertyKey().stream().map(CommandBuilder::key).toList();
    }

    static List<String> name(DottedNameContext tree) {
        return Names.of(tree.name());
    }

    private static String key(PropertyKeyContext tree) {
        return tree.STRING() != null ? LiteralBuilder.string(tree.start) : String.join(".", name(tree.dottedName()));
    }

    private static @Nullable String pattern(@Nullable LikePatternContext tree) {
        return tree == null ? null : LiteralBuilder.string(tree.stop);
    }
}

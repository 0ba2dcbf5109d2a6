package dev.mullion.planner.parser;

import dev.mullion.columns.type.DataType;
import dev.mullion.planner.parser.SqlGrammar.ColumnDefinitionContext;
import dev.mullion.planner.parser.SqlGrammar.ColumnDefinitionsContext;
import dev.mullion.planner.parser.SqlGrammar.ColumnOptionContext;
import dev.mullion.planner.parser.SqlGrammar.CreateStoredTableContext;
import dev.mullion.planner.parser.SqlGrammar.DelimiterContext;
import dev.mullion.planner.parser.SqlGrammar.FieldContext;
import dev.mullion.planner.parser.SqlGrammar.NamedTypeContext;
import dev.mullion.planner.parser.SqlGrammar.TableClauseContext;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.TableClauses;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds the columns and clauses of one stored table. */
final class TableClausesBuilder {
    private static final String TEXT_SERDE = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";

    private final CommandBuilder commands;
    private final Source source;
    private final Map<String, String> options = new LinkedHashMap<>();
    private List<TableClauseContext> clauses = List.of();

    TableClausesBuilder(CommandBuilder commands) {
        this.commands = commands;
        source = commands.source();
    }

    TableClauses clauses(CreateStoredTableContext tree) {
        clauses = tree.tableClause();
        List<CatalogColumn> columns =
                new ArrayList<>(tree.columnDefinitions() == null ? List.of() : columns(tree.columnDefinitions()));
        List<String> partitionColumns = new ArrayList<>();
        clause(SqlLexer.PARTITIONED)
                .ifPresent(clause -> clause.partitionColumn().forEach(column -> {
                    partitionColumns.add(Names.of(column.start));
                    if (column.columnDefinition() != null) {
                        columns.add(column(column.columnDefinition()));
                    }
                }));
        if (tree.query() != null && (!columns.isEmpty() || tree.model != null)) {
            throw commands.invalid(
                    "A table that is made from a query takes its columns and their types from it.", tree.dottedName(0));
        }
        if (tree.model != null && !partitionColumns.isEmpty()) {
            throw commands.invalid("LIKE gives the partition columns.", tree.model);
        }
        clause(SqlLexer.OPTIONS)
                .ifPresent(clause ->
                        Options.all(clause.optionList(), source).forEach((key, value) -> put(key, value, clause)));
        clause(SqlLexer.LOCATION).ifPresent(clause -> put("path", LiteralBuilder.string(clause.stop), clause));
        Optional<String> using = clause(SqlLexer.USING)
                .map(clause ->
                        String.join(".", Names.of(clause.dottedName().name())).toLowerCase(Locale.ROOT));
        Optional<TableClauseContext> hives = clause(SqlLexer.ROW).or(() -> clause(SqlLexer.STORED));
        if (using.isPresent() && hives.isPresent()) {
            throw commands.invalid("ROW FORMAT and STORED AS do not go with USING.", hives.get());
        }
        clause(SqlLexer.ROW).ifPresent(this::addRowFormat);
        clause(SqlLexer.STORED).ifPresent(clause -> put("fileformat", Names.of(clause.name()), clause));
        return new TableClauses(
                columns,
                partitionColumns,
                hives.isPresent() ? "hive" : using.orElse(null),
                options,
                tree.EXTERNAL() != null,
                clause(SqlLexer.COMMENT)
                        .map(clause -> LiteralBuilder.string(clause.stop))
                        .orElse(null),
                commands.properties(clause(SqlLexer.TBLPROPERTIES)
                        .map(TableClauseContext::properties)
                        .orElse(null)));
    }

    List<CatalogColumn> columns(ColumnDefinitionsContext tree) {
        return tree.columnDefinition().stream().map(this::column).toList();
    }

    private CatalogColumn column(ColumnDefinitionContext tree) {
        DataType type = new TypeBuilder(source).type(tree.type());
        requireNoInnerConstraint(tree.type());
        ColumnOptionContext comment = option(tree, SqlLexer.COMMENT);
        ColumnOptionContext usual = option(tree, SqlLexer.DEFAULT);
        return new CatalogColumn(
                Names.of(tree.name()),
                type,
                option(tree, SqlLexer.NOT) == null,
                comment == null ? null : CommandBuilder.comment(comment.comment()),
                length(tree.type()),
                usual == null ? null : source.textOf(usual.expression()));
    }

    private CatalogColumn.@Nullable Length length(ParserRuleContext tree) {
        if (!(tree instanceof NamedTypeContext named)
                || !Tokens.upper(named.start).contains("CHAR")) {
            return null;
        }
        long characters = Long.parseLong(named.NUMBER(0).getText());
        if (characters > Integer.MAX_VALUE) {
            throw commands.invalid("The length is at most %d.".formatted(Integer.MAX_VALUE), tree);
        }
        return new CatalogColumn.Length(
                (int) characters, !Tokens.upper(named.start).equals("VARCHAR"));
    }

    private void requireNoInnerConstraint(ParserRuleContext type) {
        for (ParserRuleContext part : type.getRuleContexts(ParserRuleContext.class)) {
            if (length(part) != null || (part instanceof FieldContext field && field.NOT() != null)) {
                throw UnsupportedSyntax.error("CHAR, VARCHAR or NOT NULL inside a nested type", source.at(part));
            }
            requireNoInnerConstraint(part);
        }
    }

    private void addRowFormat(TableClauseContext tree) {
        if (tree.SERDE() != null
                && !LiteralBuilder.string(tree.STRING().getSymbol()).equals(TEXT_SERDE)) {
            throw UnsupportedSyntax.error(
                            "A SerDe other than LazySimpleSerDe",
                            source.at(tree.STRING().getSymbol()))
                    .hint("USING csv, json or parquet reads those formats.");
        }
        commands.properties(tree.properties()).forEach((key, value) -> put(key, value, tree));
        for (DelimiterContext delimiter : tree.delimiter()) {
            String key = switch (delimiter.kind.getType()) {
                case SqlLexer.FIELDS -> "field.delim";
                case SqlLexer.COLLECTION -> "collection.delim";
                case SqlLexer.KEYS -> "mapkey.delim";
                case SqlLexer.LINES -> "line.delim";
                case SqlLexer.ESCAPED -> "escape.delim";
                default -> "serialization.null.format";
            };
            put(key, LiteralBuilder.string(delimiter.stop), delimiter);
        }
    }

    private void put(String key, String value, ParserRuleContext place) {
        if (options.put(key.toLowerCase(Locale.ROOT), value) != null) {
            throw ParseConditions.DUPLICATE_KEY
                    .error("The option %s is given twice.", key)
                    .at(source.at(place.start));
        }
    }

    private Optional<TableClauseContext> clause(int firstWord) {
        return Optional.ofNullable(commands.atMostOne(clauses.stream()
                .filter(clause -> clause.start.getType() == firstWord)
                .toList()));
    }

    private @Nullable ColumnOptionContext option(ColumnDefinitionContext column, int firstWord) {
        return commands.atMostOne(column.columnOption().stream()
                .filter(option -> option.start.getType() == firstWord)
                .toList());
    }
}

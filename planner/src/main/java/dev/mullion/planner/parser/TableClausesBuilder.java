package dev.mullion.planner.parser;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.parser.SqlGrammar.ColumnDefinitionContext;
import dev.mullion.planner.parser.SqlGrammar.ColumnDefinitionsContext;
import dev.mullion.planner.parser.SqlGrammar.ColumnOptionContext;
import dev.mullion.planner.parser.SqlGrammar.CreateStoredTableContext;
import dev.mullion.planner.parser.SqlGrammar.DelimiterContext;
import dev.mullion.planner.parser.SqlGrammar.FieldContext;
import dev.mullion.planner.parser.SqlGrammar.NamedTypeContext;
import dev.mullion.planner.parser.SqlGrammar.RowFormatContext;
import dev.mullion.planner.parser.SqlGrammar.StoredAsContext;
import dev.mullion.planner.parser.SqlGrammar.TableClauseContext;
import dev.mullion.planner.parser.SqlGrammar.TypeContext;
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
            throw new Condition("INVALID_STATEMENT_OR_CLAUSE", "42601")
                    .error("ROW FORMAT and STORED AS do not go with USING.")
                    .at(source.at(hives.get()));
        }
        addHiveFormat(
                clause(SqlLexer.ROW).map(TableClauseContext::rowFormat).orElse(null),
                clause(SqlLexer.STORED).map(TableClauseContext::storedAs).orElse(null));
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

    /** The options that stand for ROW FORMAT and STORED AS, as USING hive takes them. */
    Map<String, String> hiveOptions(@Nullable RowFormatContext rows, @Nullable StoredAsContext files) {
        addHiveFormat(rows, files);
        return options;
    }

    CatalogColumn column(String name, TypeContext type) {
        requireNoInnerConstraint(type);
        return new CatalogColumn(name, new TypeBuilder(source).type(type), true, null, length(type), null);
    }

    CatalogColumn column(ColumnDefinitionContext tree) {
        CatalogColumn plain = column(Names.of(tree.name()), tree.type());
        ColumnOptionContext comment = option(tree, SqlLexer.COMMENT);
        ColumnOptionContext usual = option(tree, SqlLexer.DEFAULT);
        return new CatalogColumn(
                plain.name(),
                plain.type(),
                option(tree, SqlLexer.NOT) == null,
                comment == null ? null : CommandBuilder.comment(comment.comment()),
                plain.length(),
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

    private void addHiveFormat(@Nullable RowFormatContext rows, @Nullable StoredAsContext files) {
        if (rows != null) {
            addRowFormat(rows);
        }
        if (files != null && files.name() != null) {
            put("fileformat", Names.of(files.name()), files);
        } else if (files != null) {
            put("inputformat", LiteralBuilder.string(files.STRING(0).getSymbol()), files);
            put("outputformat", LiteralBuilder.string(files.stop), files);
        }
    }

    private void addRowFormat(RowFormatContext tree) {
        if (tree.SERDE() != null) {
            put("serde", LiteralBuilder.string(tree.STRING().getSymbol()), tree);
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

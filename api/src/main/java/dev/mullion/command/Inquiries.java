package dev.mullion.command;

import static java.util.Objects.requireNonNullElse;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Secrets;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.TableDefinition;
import dev.mullion.session.SchemaTree;
import dev.mullion.session.TemporaryViews;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers SHOW and DESCRIBE about tables and views. No secret among their options and properties is shown. */
public final class Inquiries {
    /** A table or view in a list. A temporary view that is not global has the empty database. */
    public record Listed(String database, String name, boolean isTemporary) {
        public List<String> parts() {
            return database.isEmpty() ? List.of(name) : List.of(database, name);
        }
    }

    private final Commands commands;

    public Inquiries(Commands commands) {
        this.commands = commands;
    }

    /** The tables and views of a database, and then the session's temporary ones. */
    public List<Listed> tables(List<String> database, @Nullable String pattern) {
        TemporaryViews views = commands.session.views();
        List<Listed> all = new ArrayList<>();
        if (String.join(".", database).equalsIgnoreCase(TemporaryViews.GLOBAL_DATABASE)) {
            views.names(true).forEach(name -> all.add(new Listed(TemporaryViews.GLOBAL_DATABASE, name, true)));
        } else {
            String stored = commands.database(database).name();
            commands.store().tables(stored).forEach(name -> all.add(new Listed(stored, name, false)));
        }
        views.names(false).forEach(name -> all.add(new Listed("", name, true)));
        Predicate<String> matches = NamePattern.of(pattern);
        return all.stream().filter(table -> matches.test(table.name)).toList();
    }

    Plan answer(Command.Inquiry inquiry) {
        return switch (inquiry) {
            case Command.ShowTables show ->
                CommandRows.tables(
                        show.onlyViews() ? "viewName" : "tableName",
                        tables(show.database(), show.pattern()).stream()
                                .filter(table -> !show.onlyViews()
                                        || commands.find(table.parts())
                                                .filter(Inquiries::isView)
                                                .isPresent())
                                .map(table -> row(table))
                                .toList());
            case Command.ShowTableDetails show ->
                CommandRows.tableDetails(tables(show.database(), show.pattern()).stream()
                        .map(table -> row(table, Literal.of(information(table))))
                        .toList());
            case Command.ShowColumns show ->
                CommandRows.column(
                        "col_name",
                        commands.columns(show.name()).stream()
                                .map(CatalogColumn::name)
                                .toList());
            case Command.ShowProperties show -> CommandRows.pairs("key", "value", properties(show));
            case Command.ShowCreateTable show -> {
                if (!(commands.view(show.name()) instanceof View.Stored(CatalogTable table))) {
                    throw new Condition("EXPECT_PERMANENT_VIEW_NOT_TEMP", "42809")
                            .error(
                                    "%s is temporary, and SHOW CREATE TABLE is for what is stored.",
                                    Commands.shown(show.name()));
                }
                yield CommandRows.column("createtab_stmt", List.of(CreateText.of(table)));
            }
            case Command.DescribeTable describe ->
                describe.column() != null ? describe(describe.name(), describe.column()) : describe(describe);
        };
    }

    private static List<Expression> row(Listed table, Expression... more) {
        return Stream.concat(
                        Stream.<Expression>of(
                                Literal.of(table.database),
                                Literal.of(table.name),
                                table.isTemporary ? Literal.TRUE : Literal.FALSE),
                        Stream.of(more))
                .toList();
    }

    private String information(Listed listed) {
        Map<String, String> details = new LinkedHashMap<>();
        if (commands.view(listed.parts()) instanceof View.Stored(CatalogTable table)) {
            details.putAll(Descriptions.details(table));
        } else {
            details.put("Table", listed.name);
            details.put("Type", "VIEW");
        }
        details.put(
                "Schema",
                SchemaTree.of(
                        new StructType(commands.columns(listed.parts()).stream()
                                .map(CatalogColumn::field)
                                .toList()),
                        0));
        return details.entrySet().stream()
                .map(detail -> detail.getKey() + ": " + detail.getValue() + "\n")
                .collect(Collectors.joining());
    }

    private Map<String, String> properties(Command.ShowProperties show) {
        if (!(commands.view(show.name()) instanceof View.Stored(CatalogTable table))) {
            return Map.of();
        }
        Map<String, String> all = Secrets.hidden(table.properties());
        String key = show.key();
        return key == null
                ? all
                : Map.of(
                        key,
                        all.getOrDefault(
                                key,
                                "Table %s does not have property: %s"
                                        .formatted(Commands.shown(table.name().parts()), key)));
    }

    private Plan describe(Command.DescribeTable describe) {
        return switch (commands.view(describe.name())) {
            case View.Stored(CatalogTable table) -> Descriptions.of(table, describe.extended());
            case View.Declared(TableDefinition table) ->
                Descriptions.of(table, commands.analyzer().analyzeTable(table));
            default -> Descriptions.of(commands.analyzer().analyze(new Relation.Table(describe.name(), null)));
        };
    }

    private Plan describe(List<String> table, String name) {
        CatalogColumn column = commands.column(table, name);
        Map<String, String> rows = new LinkedHashMap<>();
        rows.put("col_name", name);
        rows.put("data_type", column.typeName());
        rows.put("comment", requireNonNullElse(column.comment(), "NULL"));
        return CommandRows.pairs("info_name", "info_value", rows);
    }

    private static boolean isView(View view) {
        return view instanceof View.Stored(CatalogTable table) ? table.isView() : !(view instanceof View.Declared);
    }
}

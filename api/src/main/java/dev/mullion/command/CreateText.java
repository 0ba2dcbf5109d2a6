package dev.mullion.command;

import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.Secrets;
import dev.mullion.planner.catalog.TypeSql;
import dev.mullion.planner.syntax.CatalogColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The statement that creates a table or view again, laid out as Spark does. */
final class CreateText {
    private CreateText() {}

    static String of(CatalogTable table) {
        List<String> lines = new ArrayList<>();
        lines.add((table.isView()
                        ? "CREATE VIEW " + table.name()
                        : "CREATE TABLE " + Commands.shown(table.name().parts()))
                + " " + list(table.columns().stream().map(column -> column(column, !table.isView()))));
        if (table.content() instanceof CatalogTable.Storage storage) {
            Map<String, String> options = new TreeMap<>(storage.options());
            if (storage.isHive()) {
                options.put(
                        "fileFormat", storage.format().equals(CatalogTable.HIVE_TEXT) ? "textfile" : storage.format());
            }
            lines.add("USING " + storage.provider());
            addPairs("OPTIONS ", options, lines);
            if (!storage.partitionColumns().isEmpty()) {
                lines.add(storage.partitionColumns().stream()
                        .map(QualifiedName::quoted)
                        .collect(Collectors.joining(", ", "PARTITIONED BY (", ")")));
            }
        }
        if (table.comment() != null) {
            lines.add("COMMENT " + literal(table.comment()));
        }
        if (table.content() instanceof CatalogTable.Storage storage
                && !storage.managed()
                && storage.location() != null) {
            lines.add("LOCATION " + literal(Locations.shown(storage.location())));
        }
        addPairs("TBLPROPERTIES ", table.properties(), lines);
        if (table.content() instanceof CatalogTable.Query query) {
            lines.add("WITH SCHEMA COMPENSATION");
            lines.add("AS " + query.sql());
        }
        return String.join("\n", lines) + "\n";
    }

    private static String column(CatalogColumn column, boolean withType) {
        String type = column.length() == null
                ? TypeSql.of(column.type())
                : column.typeName().toUpperCase(Locale.ROOT);
        return QualifiedName.quoted(column.name())
                + (withType ? " " + type + (column.nullable() ? "" : " NOT NULL") : "")
                + (column.defaultValue() == null ? "" : " DEFAULT " + column.defaultValue())
                + (column.comment() == null ? "" : " COMMENT " + literal(column.comment()));
    }

    private static void addPairs(String keyword, Map<String, String> values, List<String> lines) {
        if (!values.isEmpty()) {
            lines.add(keyword
                    + list(Secrets.hidden(values).entrySet().stream()
                            .map(pair -> literal(pair.getKey()) + " = " + literal(pair.getValue()))));
        }
    }

    private static String list(Stream<String> items) {
        return items.collect(Collectors.joining(",\n  ", "(\n  ", ")"));
    }

    private static String literal(String text) {
        String escaped = text.replace("\\", "\\\\").replace("'", "\\'");
        return "'"
                + Pattern.compile("\\p{Cntrl}")
                        .matcher(escaped)
                        .replaceAll(control ->
                                "\\\\u%04x".formatted((int) control.group().charAt(0)))
                + "'";
    }
}

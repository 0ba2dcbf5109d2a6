package dev.mullion.command;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Partition;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.Secrets;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.TableDefinition;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of DESCRIBE: the columns, and below them what else is declared, under headings as in Spark. */
public final class Descriptions {
    private final List<List<Expression>> rows = new ArrayList<>();

    private Descriptions() {}

    public static Plan of(Plan query) {
        Descriptions text = new Descriptions();
        query.columns().forEach(column -> text.add(column.name(), column.type().simpleName(), null));
        return text.plan();
    }

    /** Without the options, which may hold secrets. */
    static Plan of(TableDefinition table, List<Column> columns) {
        Descriptions text = new Descriptions();
        for (TableDefinition.TableColumn column : table.columns()) {
            text.add(column.name(), columns.get(text.rows.size()).type().simpleName(), column.comment());
        }
        for (TableDefinition.TableColumn column : table.columns()) {
            if (column instanceof TableDefinition.Computed computed) {
                text.add("# Computed", column.name() + " AS " + computed.text(), null);
            }
            if (column instanceof TableDefinition.Stored stored && stored.metadata() != null) {
                String source = " FROM '" + stored.metadata().key() + (stored.isVirtual() ? "' VIRTUAL" : "'");
                text.add("# Metadata", column.name() + source, null);
            }
        }
        TableDefinition.EventTime time = table.eventTime();
        if (time != null) {
            text.add("# Watermark", time.column().parts().getFirst() + " AS " + time.text(), null);
        }
        if (!table.primaryKey().isEmpty()) {
            text.add(
                    "# Primary key",
                    table.primaryKey().stream()
                            .map(name -> name.parts().getFirst())
                            .collect(Collectors.joining(", ")),
                    null);
        }
        return text.plan();
    }

    static Plan of(CatalogTable table, Partition partition) {
        Descriptions text = columnsOf(table);
        text.heading("# Detailed Partition Information");
        Map<String, String> details = new LinkedHashMap<>();
        details.put("Database", table.name().database());
        details.put("Table", table.name().name());
        details.put(
                "Partition Values",
                IntStream.range(0, partition.values().size())
                        .mapToObj(key -> table.partitionColumns().get(key) + "="
                                + partition.values().get(key))
                        .toList()
                        .toString());
        details.put("Location", Locations.shown(partition.location()));
        details.forEach(text::detail);
        return text.plan();
    }

    private static Descriptions columnsOf(CatalogTable table) {
        Descriptions text = new Descriptions();
        List<CatalogColumn> columns = table.columns();
        columns.forEach(text::add);
        if (!table.partitionColumns().isEmpty()) {
            text.add("# Partition Information", "", "");
            text.add("# col_name", "data_type", "comment");
            columns.subList(columns.size() - table.partitionColumns().size(), columns.size())
                    .forEach(text::add);
        }
        return text;
    }

    static Plan of(CatalogTable table, boolean extended) {
        Descriptions text = columnsOf(table);
        if (extended) {
            text.heading("# Detailed Table Information");
            details(table).forEach(text::detail);
        }
        List<CatalogColumn> withDefault = table.columns().stream()
                .filter(column -> column.defaultValue() != null)
                .toList();
        if (!withDefault.isEmpty()) {
            text.heading("# Column Default Values");
            withDefault.forEach(column -> text.add(column.name(), column.typeName(), column.defaultValue()));
        }
        return text.plan();
    }

    /** MANAGED, EXTERNAL or VIEW. */
    public static String typeOf(CatalogTable table) {
        return table.isView() ? "VIEW" : table.storage().managed() ? "MANAGED" : "EXTERNAL";
    }

    /** What is declared beside the columns, under Spark's names. */
    static Map<String, String> details(CatalogTable table) {
        Map<String, String> details = new LinkedHashMap<>();
        BiConsumer<String, @Nullable String> detail =
                (name, value) -> Optional.ofNullable(value).ifPresent(given -> details.put(name, given));
        detail.accept("Catalog", QualifiedName.CATALOG);
        detail.accept("Database", table.name().database());
        detail.accept("Table", table.name().name());
        detail.accept(
                "Created Time",
                DateTimeFormatter.ofPattern("EEE MMM dd HH:mm:ss zzz yyyy", Locale.US)
                        .format(Instant.ofEpochMilli(table.created()).atZone(ZoneId.systemDefault())));
        detail.accept("Type", typeOf(table));
        detail.accept("Provider", table.isView() ? null : table.storage().provider());
        detail.accept("Comment", table.comment());
        if (table.content() instanceof CatalogTable.Query query) {
            detail.accept("View Text", query.sql());
            detail.accept("View Catalog and Namespace", QualifiedName.CATALOG + "." + query.database());
        }
        detail.accept("Table Properties", listed(table.properties()));
        if (table.content() instanceof CatalogTable.Storage storage) {
            detail.accept("Location", storage.location() == null ? null : Locations.shown(storage.location()));
            detail.accept("Storage Properties", listed(storage.options()));
        }
        return details;
    }

    private static @Nullable String listed(Map<String, String> values) {
        return values.isEmpty() ? null : Secrets.hidden(values).entrySet().toString();
    }

    private void heading(String title) {
        add("", "", "");
        add(title, "", "");
    }

    private void detail(String name, String value) {
        add(name, value, "");
    }

    private void add(CatalogColumn column) {
        add(column.name(), column.typeName(), column.comment());
    }

    private void add(String name, String type, @Nullable String comment) {
        rows.add(List.of(Literal.of(name), Literal.of(type), new Literal(comment, ScalarType.STRING)));
    }

    private Plan plan() {
        return CommandRows.description(rows);
    }
}

package dev.mullion.connector.files.warehouse;

import static java.util.Objects.requireNonNullElse;

import dev.mullion.columns.setting.Settings;
import dev.mullion.planner.catalog.CatalogFunction;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Database;
import dev.mullion.planner.catalog.Partition;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.TypeSql;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.time.Zone;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys under which databases, tables and functions are stored. Every later version must go on reading them. */
final class Entries {
    private Entries() {}

    static Entry of(Database database) {
        return new Entry()
                .put("comment", database.comment())
                .put("location", database.location())
                .putMap("property", database.properties());
    }

    static Database database(String name, Entry entry, Path usualFolder) {
        return new Database(
                name,
                entry.get("comment"),
                requireNonNullElse(entry.find("location"), usualFolder.toString()),
                entry.map("property"));
    }

    static Entry of(CatalogFunction function) {
        Entry entry = new Entry().put("class", function.className());
        return entry.putList("jar", function.jars(), entry::put);
    }

    static CatalogFunction function(QualifiedName name, Entry entry) {
        return new CatalogFunction(name, entry.get("class"), entry.list("jar", entry::get));
    }

    /** A managed table's location is left out, so that the warehouse can be moved. */
    static Entry of(CatalogTable table, List<Partition> partitions) {
        Entry entry = new Entry()
                .put("id", table.id())
                .put("created", table.created())
                .put("comment", table.comment())
                .putMap("property", table.properties());
        entry.putList("column", table.columns(), (key, column) -> putColumn(entry, key, column));
        return switch (table.content()) {
            case CatalogTable.Query query ->
                entry.put("kind", "view")
                        .put("sql", query.sql())
                        .put("database", query.database())
                        .putMap("setting", query.settings())
                        .putList("queryColumn", query.queryColumns(), entry::put);
            case CatalogTable.Storage storage ->
                entry.put("kind", storage.managed() ? "managed" : "external")
                        .put("format", storage.format())
                        .put("hive", storage.isHive())
                        .put("location", storage.managed() ? null : storage.location())
                        .putMap("option", storage.options())
                        .putList("partitionColumn", storage.partitionColumns(), entry::put)
                        .putList(
                                "partition",
                                partitions,
                                (key, partition) -> entry.put(key + ".location", partition.location())
                                        .putList(key + ".value", partition.values(), entry::put));
        };
    }

    static CatalogTable table(QualifiedName name, Entry entry, Path managedFolder) {
        String kind = entry.get("kind");
        CatalogTable.Content content = switch (kind) {
            case "view" ->
                new CatalogTable.Query(
                        entry.get("sql"),
                        entry.get("database"),
                        entry.map("setting"),
                        entry.list("queryColumn", entry::get));
            case "managed", "external" ->
                new CatalogTable.Storage(
                        entry.get("format"),
                        entry.flag("hive"),
                        entry.map("option"),
                        entry.list("partitionColumn", entry::get),
                        kind.equals("managed") ? managedFolder.toString() : entry.find("location"),
                        kind.equals("managed"));
            default -> throw new IllegalArgumentException("its kind is unknown");
        };
        CatalogTable table = new CatalogTable(
                name,
                entry.get("id"),
                entry.list("column", key -> column(entry, key)),
                content,
                entry.find("comment"),
                entry.map("property"),
                Long.parseLong(entry.get("created")));
        List<String> names = table.schema().names();
        List<String> keys = table.partitionColumns();
        if (!names.subList(Math.max(0, names.size() - keys.size()), names.size())
                .equals(keys)) {
            throw new IllegalArgumentException("its partition columns are not its last columns");
        }
        if (content instanceof CatalogTable.Query query) {
            requireSound(query, names.size());
        }
        return table;
    }

    private static void requireSound(CatalogTable.Query query, int width) {
        if (!query.queryColumns().isEmpty() && query.queryColumns().size() != width) {
            throw new IllegalArgumentException("its columns are not those of its query");
        }
        if (Zone.find(query.settings().getOrDefault(Settings.TIME_ZONE, "UTC")) == null) {
            throw new IllegalArgumentException("its time zone is unknown");
        }
    }

    static List<Partition> partitions(Entry entry) {
        return entry.get("kind").equals("view")
                ? List.of()
                : entry.list("partition", key -> {
                    List<@Nullable String> values = new ArrayList<>();
                    entry.list(key + ".value", valueKey -> valueKey)
                            .forEach(valueKey -> values.add(entry.find(valueKey)));
                    if (values.size() != Integer.parseInt(entry.get("partitionColumn.count")) || values.isEmpty()) {
                        throw new IllegalArgumentException("its " + key + " has no value for each partition column");
                    }
                    return new Partition(values, entry.get(key + ".location"));
                });
    }

    private static void putColumn(Entry entry, String key, CatalogColumn column) {
        CatalogColumn.Length length = column.length();
        entry.put(key + ".name", column.name())
                .put(key + ".type", TypeSql.of(column.type()))
                .put(key + ".nullable", column.nullable())
                .put(key + ".comment", column.comment())
                .put(key + ".default", column.defaultValue());
        if (length != null) {
            entry.put(key + ".length", length.characters()).put(key + ".padded", length.padded());
        }
    }

    private static CatalogColumn column(Entry entry, String key) {
        String length = entry.find(key + ".length");
        return new CatalogColumn(
                entry.get(key + ".name"),
                SqlParser.parseType(entry.get(key + ".type")),
                entry.flag(key + ".nullable"),
                entry.find(key + ".comment"),
                length == null ? null : new CatalogColumn.Length(Integer.parseInt(length), entry.flag(key + ".padded")),
                entry.find(key + ".default"));
    }
}

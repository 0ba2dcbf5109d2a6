package dev.mullion.planner.catalog;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.planner.syntax.CatalogColumn;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A stored table or view.
 *
 * @param id set by the store to tell it from an earlier table of that name; empty if the store has no such thing
 * @param columns with the partition columns last, in their order
 * @param created milliseconds since 1970
 */
public record CatalogTable(
        QualifiedName name,
        String id,
        List<CatalogColumn> columns,
        Content content,
        @Nullable String comment,
        Map<String, String> properties,
        long created)
        implements Serializable {
    /** The format of Hive's delimited text. Its options are LazySimpleSerDe's properties, such as {@code field.delim}. */
    public static final String HIVE_TEXT = "hivetext";

    /** The option of Hive text that says how many columns there were before any was added. */
    public static final String REQUIRED_COLUMNS = "mullion.required.columns";

    /** Where the rows come from. */
    public sealed interface Content extends Serializable {}

    /**
     * The rows of a table.
     *
     * @param format as a {@link TableSpec} names it: parquet, csv, json, text, {@link #HIVE_TEXT}, jdbc...
     * @param isHive whether it was declared in Hive's terms, so that its provider shows as {@code hive}
     * @param options with their keys in lower case, and without {@code path}
     * @param location a path or URI that is not percent-encoded; null if the rows are not files, or the store is yet to choose
     * @param managed whether the files belong to the store, and go when the table does
     */
    public record Storage(
            String format,
            boolean isHive,
            Map<String, String> options,
            List<String> partitionColumns,
            @Nullable String location,
            boolean managed)
            implements Content {
        /** What follows USING. */
        public String provider() {
            return isHive ? "hive" : format;
        }

        public Storage withOptions(Map<String, String> others) {
            return new Storage(format, isHive, others, partitionColumns, location, managed);
        }

        public Storage at(@Nullable String other) {
            return new Storage(format, isHive, options, partitionColumns, other, managed);
        }
    }

    /**
     * The query of a view.
     *
     * @param database the one in which its names are looked up
     * @param settings those that it was created under and that bear on its meaning
     * @param queryColumns for each of the view's columns, the name of the query's that fills it; empty to go by position
     */
    public record Query(String sql, String database, Map<String, String> settings, List<String> queryColumns)
            implements Content {
        /** The keys of the settings that a view keeps. */
        public static final List<String> SETTINGS =
                List.of(Settings.TIME_ZONE, Settings.ANSI, Settings.CASE_SENSITIVE, Settings.MAP_KEY_POLICY);
    }

    public boolean isView() {
        return content instanceof Query;
    }

    /** Only for a table. */
    public Storage storage() {
        return (Storage) content;
    }

    /** Empty for a view. */
    public List<String> partitionColumns() {
        return content instanceof Storage storage ? storage.partitionColumns() : List.of();
    }

    public StructType schema() {
        return new StructType(columns.stream().map(CatalogColumn::field).toList());
    }

    public CatalogTable named(QualifiedName newName, String newId) {
        return new CatalogTable(newName, newId, columns, content, comment, properties, created);
    }

    public CatalogTable with(Content other) {
        return new CatalogTable(name, id, columns, other, comment, properties, created);
    }

    public CatalogTable withColumns(List<CatalogColumn> others) {
        return new CatalogTable(name, id, others, content, comment, properties, created);
    }

    public CatalogTable withProperties(@Nullable String newComment, Map<String, String> others) {
        return new CatalogTable(name, id, columns, content, newComment, others, created);
    }

    /** As in Spark, the property {@code comment} is the comment. */
    public CatalogTable withProperties(Map<String, String> set, List<String> unset) {
        Map<String, String> all = new TreeMap<>(properties);
        if (comment != null) {
            all.put("comment", comment);
        }
        all.putAll(set);
        unset.forEach(all::remove);
        return withProperties(all.remove("comment"), all);
    }

    /** Options may hold passwords. */
    @Override
    public String toString() {
        return name.toString();
    }
}

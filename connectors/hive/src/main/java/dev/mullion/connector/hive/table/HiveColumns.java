package dev.mullion.connector.hive.table;

import static java.util.Objects.requireNonNull;

import dev.mullion.connector.hive.HiveTypes;
import dev.mullion.planner.syntax.CatalogColumn;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** The columns as Hive keeps them. */
final class HiveColumns {
    /** What Hive is shown of a table or view that only Spark's parameters describe. */
    static final List<FieldSchema> PLACEHOLDER = List.of(new FieldSchema("col", "array<string>", "from deserializer"));

    private static final Pattern BOUNDED_TEXT = Pattern.compile("(var)?char\\((\\d{1,9})\\)");
    /** The metastore has no more room. Spark's copy of the columns has the whole comment. */
    private static final int COMMENT_LENGTH = 256;

    private HiveColumns() {}

    static CatalogColumn read(FieldSchema field) {
        return new CatalogColumn(
                requireNonNull(field.getName()),
                HiveTypes.fromHive(TypeInfoUtils.getTypeInfoFromTypeString(field.getType())),
                true,
                field.getComment(),
                lengthOf(requireNonNull(field.getType())),
                null);
    }

    static FieldSchema write(CatalogColumn column) {
        String comment = column.comment();
        return new FieldSchema(
                column.name().toLowerCase(Locale.ROOT),
                column.length() == null ? HiveTypes.toHive(column.type()).getTypeName() : column.typeName(),
                comment == null ? null : comment.substring(0, Math.min(comment.length(), COMMENT_LENGTH)));
    }

    /** Hive hands a SerDe the names joined by commas. */
    static boolean isStorable(CatalogColumn column) {
        return HiveTypes.isStorable(column.type()) && !column.name().contains(",");
    }

    /** Whether Spark's columns still are Hive's, which an ALTER TABLE in Hive changes alone. */
    static boolean agree(List<CatalogColumn> spark, List<CatalogColumn> hive) {
        return outline(spark).equalsIgnoreCase(outline(hive));
    }

    static CatalogColumn.@Nullable Length lengthOf(String type) {
        Matcher text = BOUNDED_TEXT.matcher(type);
        return text.matches() ? new CatalogColumn.Length(Integer.parseInt(text.group(2)), text.group(1) == null) : null;
    }

    private static String outline(List<CatalogColumn> columns) {
        return columns.stream()
                .map(column -> column.name() + " " + column.typeName())
                .toList()
                .toString();
    }
}

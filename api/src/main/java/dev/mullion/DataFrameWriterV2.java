package dev.mullion;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.syntax.Command.IfExists;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.TableClauses;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a DataFrame to a table of the catalog, and matches columns by name. {@link DataFrame#writeTo} makes one. A write is
 * committed as a whole or not at all.
 */
public final class DataFrameWriterV2 {
    private final TableWriting table;
    private final SourceOptions options = new SourceOptions();
    private final Map<String, String> properties = new LinkedHashMap<>();
    private List<String> partitionColumns = List.of();

    DataFrameWriterV2(DataFrame frame, String name) {
        table = new TableWriting(frame, SqlParser.parseName(name));
    }

    /** The format of a new table, which is {@code parquet} unless one is given. */
    @CanIgnoreReturnValue
    public DataFrameWriterV2 using(String format) {
        options.setFormat(format);
        return this;
    }

    /** Sets an option of the format, in any letter case. A new table with a {@code path} is external. */
    @CanIgnoreReturnValue
    public DataFrameWriterV2 option(String key, @Nullable Object value) {
        options.put(key, value);
        return this;
    }

    /** Sets each of the options. */
    @CanIgnoreReturnValue
    public DataFrameWriterV2 options(Map<String, ?> values) {
        values.forEach(options::put);
        return this;
    }

    /** Gives a new table a property. {@code comment} is its comment, and {@code location} makes it external. */
    @CanIgnoreReturnValue
    public DataFrameWriterV2 tableProperty(String key, String value) {
        if (key.equals("location")) {
            return option("path", value);
        }
        properties.put(key, value);
        return this;
    }

    /** Partitions a new table by the values of these columns, which must be plain ones. */
    @CanIgnoreReturnValue
    public DataFrameWriterV2 partitionedBy(Column first, Column... others) {
        partitionColumns = Stream.concat(Stream.of(first), Stream.of(others))
                .map(DataFrameWriterV2::nameOf)
                .toList();
        return this;
    }

    /** Creates the table, which must not exist. */
    public void create() {
        table.create(IfExists.FAIL, false, clauses());
    }

    /** Replaces the table, which must exist, with a new one. The DataFrame may read the old one. */
    public void replace() {
        table.create(IfExists.REPLACE, true, clauses());
    }

    /** Creates the table or replaces it. */
    public void createOrReplace() {
        table.create(IfExists.REPLACE, false, clauses());
    }

    /** Adds the rows to the table, which must exist. */
    public void append() {
        table.insert(false, true, options.with());
    }

    /** Replaces each partition for which there are rows, or all the rows of a table that is not partitioned. */
    public void overwritePartitions() {
        Map<String, String> all = options.with();
        all.put("partitionoverwritemode", "dynamic");
        table.insert(true, true, all);
    }

    private TableClauses clauses() {
        return new TableClauses(
                List.of(), partitionColumns, options.chosenFormat(), options.with(), false, null, properties);
    }

    private static String nameOf(Column column) {
        if (column.expr instanceof Expr.Name name && name.parts().size() == 1) {
            return name.parts().getFirst();
        }
        throw Condition.UNSUPPORTED_FEATURE
                .error("A table is partitioned by plain columns, not by %s.", column)
                .hint("Add the value as a column with withColumn.");
    }
}

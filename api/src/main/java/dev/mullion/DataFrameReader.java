package dev.mullion;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.expression.BindContext;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.session.Connectors;
import dev.mullion.session.Faults;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Collects how to read files or a database, with Spark's options. The columns are fixed when the DataFrame is made. */
public final class DataFrameReader {
    private final Session session;
    private final SourceOptions options = new SourceOptions();
    private @Nullable StructType schema;

    DataFrameReader(Session session) {
        this.session = session;
    }

    /** The format, which is {@code parquet} unless one is given. */
    @CanIgnoreReturnValue
    public DataFrameReader format(String name) {
        options.setFormat(name);
        return this;
    }

    /** Declares the columns, so that they are not inferred. */
    @CanIgnoreReturnValue
    public DataFrameReader schema(StructType columns) {
        schema = columns;
        return this;
    }

    /** As {@link #schema(StructType)}, from a list such as {@code "id INT, name STRING"}. */
    @CanIgnoreReturnValue
    public DataFrameReader schema(String columns) {
        return schema(DataTypes.parseSchema(columns));
    }

    /** Sets an option of the format, in any letter case, to the text of the value. */
    @CanIgnoreReturnValue
    public DataFrameReader option(String key, @Nullable Object value) {
        options.put(key, value);
        return this;
    }

    /** Sets each of the options. */
    @CanIgnoreReturnValue
    public DataFrameReader options(Map<String, ?> values) {
        values.forEach(options::put);
        return this;
    }

    /** The rows of these files, folders or patterns, or of what the options name if there are none. */
    public DataFrame load(String... paths) {
        BindContext context = session.state.context();
        Connectors connectors = session.state.connectors();
        TableSpec spec = Faults.named(() -> connectors.withSchema(
                options.format(context.settings()), options.with(paths), schema, context.settings()));
        Catalog catalog = session.state.catalog(context).withoutTemporary();
        return new DataFrame(session, session.state.check(() -> catalog.open(spec)));
    }

    /** Loads Parquet files. */
    public DataFrame parquet(String... paths) {
        return format("parquet").load(paths);
    }

    /** Loads CSV files. */
    public DataFrame csv(String... paths) {
        return format("csv").load(paths);
    }

    /** Loads JSON files. */
    public DataFrame json(String... paths) {
        return format("json").load(paths);
    }

    /** Loads text files, a line to a row, in the column {@code value}. */
    public DataFrame text(String... paths) {
        return format("text").load(paths);
    }

    /** Loads a database's table, or a query in brackets. The properties are options, such as {@code user}. */
    public DataFrame jdbc(String url, String table, Properties properties) {
        options.setDatabase(url, table, properties);
        return load();
    }

    /** Loads a table in several queries, for ranges of a column. The bounds place the cuts, and filter nothing. */
    public DataFrame jdbc(
            String url, String table, String column, long lower, long upper, int partitions, Properties properties) {
        return options(Map.of(
                        "partitionColumn",
                        column,
                        "lowerBound",
                        lower,
                        "upperBound",
                        upper,
                        "numPartitions",
                        partitions))
                .jdbc(url, table, properties);
    }

    /** Loads a table in one query for each condition, which is written in the database's SQL. */
    public DataFrame jdbc(String url, String table, String[] predicates, Properties properties) {
        return option(
                        "predicates",
                        predicates.length == 0 ? "1 = 0" : String.join(TableSpec.PATH_SEPARATOR, predicates))
                .jdbc(url, table, properties);
    }

    /** The same as {@link Session#table}. */
    public DataFrame table(String name) {
        return session.table(name);
    }
}

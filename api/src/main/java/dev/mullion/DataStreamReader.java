package dev.mullion;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.session.Faults;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects how to read a stream, with Spark's options. Nothing is read until a query over it is started. */
public final class DataStreamReader {
    private final Session session;
    private final SourceOptions options = new SourceOptions();
    private @Nullable StructType schema;

    DataStreamReader(Session session) {
        this.session = session;
    }

    /** A format of files, {@code rate}, {@code rate-micro-batch}, {@code socket} or a connector's. It is {@code parquet} unless given. */
    @CanIgnoreReturnValue
    public DataStreamReader format(String name) {
        options.setFormat(name);
        return this;
    }

    /** Declares the columns, which a stream of files needs. */
    @CanIgnoreReturnValue
    public DataStreamReader schema(StructType columns) {
        schema = columns;
        return this;
    }

    /** As {@link #schema(StructType)}, from a list such as {@code "id INT, name STRING"}. */
    @CanIgnoreReturnValue
    public DataStreamReader schema(String columns) {
        return schema(DataTypes.parseSchema(columns));
    }

    /** Sets an option of the stream or its format, in any letter case, to the text of the value. */
    @CanIgnoreReturnValue
    public DataStreamReader option(String key, @Nullable Object value) {
        options.put(key, value);
        return this;
    }

    /** Sets each of the options. */
    @CanIgnoreReturnValue
    public DataStreamReader options(Map<String, ?> values) {
        values.forEach(options::put);
        return this;
    }

    /** The stream that the options name. */
    public DataFrame load() {
        return open(options.with());
    }

    /** The files that are or will be in the folder, or that match the pattern. */
    public DataFrame load(String path) {
        return open(options.with(path));
    }

    /** Loads Parquet files. */
    public DataFrame parquet(String path) {
        return format("parquet").load(path);
    }

    /** Loads CSV files. */
    public DataFrame csv(String path) {
        return format("csv").load(path);
    }

    /** Loads JSON files. */
    public DataFrame json(String path) {
        return format("json").load(path);
    }

    /** Loads text files, a line to a row, in the column {@code value}. */
    public DataFrame text(String path) {
        return format("text").load(path);
    }

    private DataFrame open(Map<String, String> all) {
        Settings settings = session.state.context().settings();
        TableSpec spec = new TableSpec(options.format(settings), all, schema);
        return session.frame(Faults.named(() -> session.state.connectors().openStream(spec, settings)));
    }
}

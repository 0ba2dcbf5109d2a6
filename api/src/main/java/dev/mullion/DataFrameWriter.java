package dev.mullion;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.sink.WriteId;
import dev.mullion.planner.catalog.SaveMode;
import dev.mullion.planner.catalog.WriteSpec;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.plan.Insertion;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.TableClauses;
import dev.mullion.session.Faults;
import dev.mullion.session.SessionState;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Collects how to store a DataFrame, with Spark's options. A write is committed as a whole or not at all. */
public final class DataFrameWriter {
    private final DataFrame frame;
    private final SourceOptions options = new SourceOptions();
    private SaveMode mode = SaveMode.ERROR_IF_EXISTS;
    private List<String> partitionColumns = List.of();
    private @Nullable WriteId id;

    DataFrameWriter(DataFrame frame) {
        this.frame = frame;
    }

    /** The format, which is {@code parquet} unless one is given. */
    @CanIgnoreReturnValue
    public DataFrameWriter format(String name) {
        options.setFormat(name);
        return this;
    }

    /** What to do if the target exists: {@code error}, the default, {@code append}, {@code overwrite} or {@code ignore}. */
    @CanIgnoreReturnValue
    public DataFrameWriter mode(String name) {
        mode = switch (name.toLowerCase(Locale.ROOT)) {
            case "append" -> SaveMode.APPEND;
            case "overwrite" -> SaveMode.OVERWRITE;
            case "ignore" -> SaveMode.IGNORE;
            case "error", "errorifexists", "default" -> SaveMode.ERROR_IF_EXISTS;
            default ->
                throw new Condition("INVALID_SAVE_MODE", "42000")
                        .error("The mode must be append, overwrite, ignore or error, not '%s'.", name);
        };
        return this;
    }

    /** As {@link #mode(String)}. */
    @CanIgnoreReturnValue
    public DataFrameWriter mode(dev.mullion.SaveMode named) {
        return mode(named.name());
    }

    /** Sets an option of the format, in any letter case, to the text of the value. */
    @CanIgnoreReturnValue
    public DataFrameWriter option(String key, @Nullable Object value) {
        options.put(key, value);
        return this;
    }

    /** Sets each of the options. */
    @CanIgnoreReturnValue
    public DataFrameWriter options(Map<String, ?> values) {
        values.forEach(options::put);
        return this;
    }

    /** Puts the rows into folders named {@code column=value}, one level for each of these columns. */
    @CanIgnoreReturnValue
    public DataFrameWriter partitionBy(String... columns) {
        partitionColumns = List.of(columns);
        return this;
    }

    /** Makes an append change nothing if the target has committed one with this id. */
    @CanIgnoreReturnValue
    DataFrameWriter once(@Nullable WriteId given) {
        id = given;
        return this;
    }

    /** Writes to what the options name. */
    public void save() {
        write(options.with());
    }

    /** Writes files into the folder. */
    public void save(String path) {
        write(options.with(path));
    }

    /** Saves Parquet files. */
    public void parquet(String path) {
        format("parquet").save(path);
    }

    /** Saves a database's table. The properties are options, such as {@code user}. */
    public void jdbc(String url, String table, Properties properties) {
        options.setDatabase(url, table, properties);
        save();
    }

    /** Saves CSV files. */
    public void csv(String path) {
        format("csv").save(path);
    }

    /** Saves JSON Lines files. */
    public void json(String path) {
        format("json").save(path);
    }

    /** Saves the one STRING column as text files. */
    public void text(String path) {
        format("text").save(path);
    }

    /**
     * Stores the rows as a table of the catalog, which is external if the option {@code path} is set. The mode {@code append}
     * matches columns by name, and {@code overwrite} replaces the table with its columns.
     */
    public void saveAsTable(String name) {
        TableWriting table = new TableWriting(frame, SqlParser.parseName(name), id);
        TableClauses clauses = new TableClauses(
                List.of(), partitionColumns, options.chosenFormat(), options.with(), false, null, Map.of());
        switch (mode) {
            case ERROR_IF_EXISTS -> table.create(Command.IfExists.FAIL, false, clauses);
            case IGNORE -> table.create(Command.IfExists.IGNORE, false, clauses);
            case OVERWRITE -> table.create(Command.IfExists.REPLACE, false, clauses);
            case APPEND -> table.createOrAppend(clauses);
        }
    }

    /** Adds the rows to a table that exists, or in the mode {@code overwrite} replaces its rows. Columns match by position. */
    public void insertInto(String name) {
        if (!partitionColumns.isEmpty()) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "insertInto follows the table's partitioning, and takes no partitionBy.");
        }
        new TableWriting(frame, SqlParser.parseName(name)).insert(mode == SaveMode.OVERWRITE, false, options.with());
    }

    private void write(Map<String, String> all) {
        TableWriting.requireNoStream(frame);
        SessionState session = frame.session.state;
        if (options.format(session.settings().current()).equals("noop")) {
            frame.forEachBatch(dropped -> {});
            return;
        }
        session.withPlan(
                frame.query,
                (plan, context) -> Faults.named(() -> {
                    Settings settings = context.settings();
                    WriteSpec spec = WriteSpec.of(
                            options.format(settings), all, frame.schema(), partitionColumns, mode, settings);
                    return session.insert(
                            List.of(TableWriting.once(
                                    new Insertion(plan, session.connectors().create(spec, settings)), id)),
                            settings);
                }));
    }
}

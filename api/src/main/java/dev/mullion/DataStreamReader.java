package dev.mullion;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.engine.source.TriggerOptions;
import dev.mullion.function.expression.BindContext;
import dev.mullion.planner.analyzer.CheckedQuery;
import dev.mullion.planner.analyzer.RuntimeMode;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.stream.OutputModeRules;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.session.Faults;
import java.util.List;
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

    /**
     * A table of files as its files appear, a table of {@code CREATE TABLE … WITH} as a stream, or a view of a stream.
     * Only the first takes options, such as {@code maxFilesPerTrigger}.
     */
    public DataFrame table(String name) {
        if (schema != null) {
            throw Condition.UNSUPPORTED_FEATURE.error("A table has its own columns, and takes no schema.");
        }
        BindContext context = session.state.context();
        List<String> parts = SqlParser.parseName(name);
        return Faults.named(() -> switch (session.state
                .catalog(context)
                .view(parts)
                .orElse(null)) {
            case View.OfTable(TableSpec spec) -> open(withOptions(spec));
            case View.Stored(CatalogTable table)
            when !table.isView() -> open(withOptions(session.state.stores().streamSpec(table, context.settings())));
            case null, default -> asStream(parts, context);
        });
    }

    private TableSpec withOptions(TableSpec table) {
        Map<String, String> all = options.with();
        all.putAll(table.options());
        return new TableSpec(table.format(), all, table.schema(), table.partitionColumns());
    }

    private DataFrame asStream(List<String> name, BindContext context) {
        Settings settings = context.settings().with(RuntimeMode.KEY, RuntimeMode.STREAMING.name());
        BindContext streaming = new BindContext(settings, context.zone(), context.now());
        CheckedQuery query =
                CheckedQuery.of(new Relation.Table(name, null), session.state.catalog(streaming), streaming);
        if (!query.isStream()) {
            throw OutputModeRules.UNSUPPORTED.error("The view %s reads no stream.", String.join(".", name));
        }
        new TriggerOptions("of " + String.join(".", name), options.with()).refuseOthers();
        return new DataFrame(session, query);
    }

    private DataFrame open(Map<String, String> all) {
        return open(new TableSpec(options.format(session.state.context().settings()), all, schema));
    }

    private DataFrame open(TableSpec spec) {
        Settings settings = session.state.context().settings();
        return session.frame(Faults.named(() -> session.state.connectors().openStream(spec, settings)));
    }
}

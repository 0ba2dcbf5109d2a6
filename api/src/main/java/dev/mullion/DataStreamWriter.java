package dev.mullion;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.source.TriggerOptions;
import dev.mullion.planner.stream.OutputMode;
import dev.mullion.planner.stream.OutputModeRules;
import dev.mullion.session.Faults;
import dev.mullion.session.trigger.CheckpointLocation;
import dev.mullion.session.trigger.QuerySpec;
import dev.mullion.session.trigger.TriggerPlan;
import dev.mullion.streaming.BatchWriter;
import dev.mullion.streaming.ForeachWriter;
import dev.mullion.streaming.StreamingQuery;
import dev.mullion.streaming.Trigger;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Collects how to run a stream and where its rows go, with Spark's options.
 *
 * <pre>{@code
 * StreamingQuery query = session.readStream().schema("page STRING, time TIMESTAMP").json("visits")
 *         .withWatermark("time", "5 minutes")
 *         .groupBy(col("page"), window(col("time"), "1 hour"))
 *         .count()
 *         .writeStream().format("console").start();
 * }</pre>
 */
public final class DataStreamWriter {
    private final DataFrame frame;
    private final SourceOptions options = new SourceOptions();
    private OutputMode mode = OutputMode.APPEND;
    private Trigger trigger = Trigger.ProcessingTime(0);
    private List<String> partitionColumns = List.of();
    private StreamSinks.@Nullable Sink ownCode;

    DataStreamWriter(DataFrame frame) {
        if (!frame.isStreaming()) {
            throw new Condition("WRITE_STREAM_NOT_ALLOWED", "42601")
                    .error("writeStream needs a stream.")
                    .hint("Use write, or read with readStream.");
        }
        this.frame = frame;
    }

    /** The sink: {@code console}, {@code memory}, {@code noop} or any format of {@code write}. It is {@code parquet} unless given. */
    @CanIgnoreReturnValue
    public DataStreamWriter format(String name) {
        options.setFormat(name);
        ownCode = null;
        return this;
    }

    /** Which rows a trigger gives: the final ones in {@code append}, the default, the changed ones in {@code update}, or all in {@code complete}. */
    @CanIgnoreReturnValue
    public DataStreamWriter outputMode(String name) {
        mode = OutputMode.named(name);
        return this;
    }

    /** When input is taken. By default that is as soon as there is any. */
    @CanIgnoreReturnValue
    public DataStreamWriter trigger(Trigger when) {
        trigger = when;
        return this;
    }

    /** Names the query, and the view of the {@code memory} sink. No other active query may have that name. */
    @CanIgnoreReturnValue
    public DataStreamWriter queryName(String name) {
        return option("queryName", name);
    }

    /** Sets an option of the query or its sink, in any letter case, to the text of the value. */
    @CanIgnoreReturnValue
    public DataStreamWriter option(String key, @Nullable Object value) {
        options.put(key, value);
        return this;
    }

    /** Sets each of the options. */
    @CanIgnoreReturnValue
    public DataStreamWriter options(Map<String, ?> values) {
        values.forEach(options::put);
        return this;
    }

    /** Puts the rows into folders named {@code column=value}, one level for each of these columns. */
    @CanIgnoreReturnValue
    public DataStreamWriter partitionBy(String... columns) {
        partitionColumns = List.of(columns);
        return this;
    }

    /** Makes the sink a function that gets the rows of each trigger as a DataFrame that is no stream. */
    @CanIgnoreReturnValue
    public DataStreamWriter foreachBatch(BatchWriter<DataFrame> writer) {
        ownCode = StreamSinks.foreachBatch(writer);
        return this;
    }

    /** Makes the sink a writer that gets each row. */
    @CanIgnoreReturnValue
    public DataStreamWriter foreach(ForeachWriter<Row> writer) {
        ownCode = StreamSinks.foreach(writer);
        return this;
    }

    /** Checks the query and starts it in the background. */
    public StreamingQuery start() {
        return start(options.with(), this::sink);
    }

    /** As {@link #start()}, with the folder that takes the files. */
    public StreamingQuery start(String path) {
        return start(options.with(path), this::sink);
    }

    /** As {@link #start()}, into a table of the catalog, which is created now unless it exists. Columns match by name. */
    public StreamingQuery toTable(String table) {
        String format = options.chosenFormat();
        return start(options.with(), (all, name, settings, isResumable) -> {
            requireAppendMode();
            return appending(format, all, isResumable, writer -> writer.saveAsTable(table));
        });
    }

    /** Makes a sink from the options that are not the query's own. */
    private interface SinkMaker {
        StreamSinks.Sink make(
                Map<String, String> options, @Nullable String name, Settings settings, boolean isResumable);
    }

    private StreamingQuery start(Map<String, String> all, SinkMaker maker) {
        Session session = frame.session;
        String name = all.remove("queryname");
        String location = all.remove("checkpointlocation");
        return session.state.withPlan(
                frame.query,
                (written, context) -> Faults.named(() -> {
                    TriggerPlan plan = new TriggerPlan(
                            written, mode, CheckpointLocation.addTo(context.settings(), location, name));
                    StreamSinks.Sink sink = maker.make(
                            all,
                            name,
                            context.settings(),
                            CheckpointLocation.isLasting(context.settings(), location, name));
                    QuerySpec spec =
                            new QuerySpec(name, plan, trigger, (rows, id) -> sink.write(session.frame(rows), id));
                    return session.queries.start(spec, session.state, sink::prepare);
                }));
    }

    private StreamSinks.Sink sink(
            Map<String, String> all, @Nullable String name, Settings settings, boolean isResumable) {
        String format = options.format(settings);
        boolean isStored =
                ownCode == null && !Set.of("console", "memory", "noop").contains(format);
        if (isStored) {
            return stored(format, all, isResumable);
        }
        if (!partitionColumns.isEmpty()) {
            throw Condition.INVALID_OPTIONS.error("partitionBy needs a sink of files.");
        }
        if (ownCode != null) {
            return ownCode;
        }
        if (format.equals("memory")) {
            if (name == null) {
                throw Condition.INVALID_OPTIONS.error("The memory sink needs a queryName, which names its view.");
            }
            return StreamSinks.memory(frame, name, mode == OutputMode.COMPLETE);
        }
        return format.equals("console") ? StreamSinks.console(new TriggerOptions(format, all)) : (rows, id) -> {};
    }

    private StreamSinks.Sink stored(String format, Map<String, String> all, boolean isResumable) {
        if (all.containsKey("path")) {
            requireAppendMode();
        }
        return appending(format, all, isResumable, DataFrameWriter::save);
    }

    private StreamSinks.Sink appending(
            @Nullable String format, Map<String, String> all, boolean isResumable, Consumer<DataFrameWriter> save) {
        String[] partitions = partitionColumns.toArray(String[]::new);
        return StreamSinks.appending(
                frame,
                isResumable,
                rows -> {
                    DataFrameWriter writer =
                            rows.write().options(all).partitionBy(partitions).mode("append");
                    return format == null ? writer : writer.format(format);
                },
                save);
    }

    private void requireAppendMode() {
        if (mode != OutputMode.APPEND) {
            throw OutputModeRules.WRONG_MODE
                    .sub("UNSUPPORTED_DATASOURCE")
                    .error("Files and tables only take new rows, so they need append mode.")
                    .hint("foreachBatch can replace them at each trigger.");
        }
    }
}

package dev.mullion;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.catalog.WriteSpec;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.session.Endless;
import dev.mullion.session.Faults;
import dev.mullion.session.SessionState;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The rows of a statement. It holds no data: each call of {@link #forEachBatch} computes them. */
public final class Result {
    /** What the rows are to a person who reads them. */
    public enum Kind {
        /** A table that was asked for. */
        TABLE,
        /** One string of several lines, as EXPLAIN gives. */
        TEXT,
        /** No more than the confirmation of a command, such as the key and value after SET. */
        CONFIRMATION
    }

    private final Kind kind;
    private final Plan plan;
    private final BindContext context;
    private final SessionState session;
    private final RunReport commandReport;

    Result(Kind kind, Plan plan, BindContext context, SessionState session, RunReport commandReport) {
        this.kind = kind;
        this.plan = plan;
        this.context = context;
        this.session = session;
        this.commandReport = commandReport;
    }

    public Kind kind() {
        return kind;
    }

    /** What happened while the statement itself was carried out, which only an INSERT has anything to say of. */
    public RunReport commandReport() {
        return commandReport;
    }

    /** Whether the query reads a table that never ends, so that its rows are best shown as they come. */
    public boolean isLive() {
        return Endless.isReadBy(plan);
    }

    /** Whether the query runs until it is stopped: it is live, and no LIMIT ends it. */
    public boolean isEndless() {
        return session.runner().isEndless(plan, context.settings());
    }

    /** Whether the query withdraws rows that it has given, as a GROUP BY without a window does over a stream. */
    public boolean updates() {
        return session.runner().updates(plan, context.settings());
    }

    public StructType schema() {
        return Column.schemaOf(plan.columns());
    }

    /** The first of these rows, as with LIMIT. */
    public Result limit(long count) {
        if (count < 0) {
            throw Condition.INVALID_PARAMETER_VALUE.error("A limit is zero or more, not %d.", count);
        }
        return new Result(kind, new Limit(plan, 0, count), context, session, commandReport);
    }

    /** These rows with each value as the text of {@code CAST(value AS STRING)}. */
    public Result asText() {
        return cast(type -> ScalarType.STRING);
    }

    /** These rows with each column cast to the type that {@code target} gives for its own, as part of the query. */
    public Result cast(UnaryOperator<DataType> target) {
        List<Named<Expression>> outputs = new ArrayList<>();
        for (Column column : plan.columns()) {
            DataType type = target.apply(column.type());
            Expression value = Faults.named(() -> Casts.explicit(column, type, context));
            outputs.add(Named.fresh(column.name(), value));
        }
        return new Result(kind, new Project(plan, outputs), context, session, commandReport);
    }

    /**
     * Runs the query and hands its rows over as they come, in order and one batch at a time, though perhaps from
     * several threads. An exception from {@code consumer} stops the query and is thrown as it is. A query that
     * {@link #updates} gives its final table, once its input has ended.
     *
     * @throws dev.mullion.columns.error.MullionException if the query fails, which it may do after some batches
     */
    @CanIgnoreReturnValue
    public RunReport forEachBatch(Consumer<Batch> consumer) {
        return RunReport.of(session.runner().rows(plan, context.settings(), consumer));
    }

    /**
     * As {@link #forEachBatch}, but never waits for the input's end. If the query {@link #updates}, each batch has a
     * last BOOLEAN column beyond the schema, which is true for a row that is added and false for one that is withdrawn.
     */
    @CanIgnoreReturnValue
    public RunReport forEachChange(Consumer<Batch> consumer) {
        return RunReport.of(session.runner().changes(plan, context.settings(), consumer));
    }

    /**
     * Runs the query into one file, which replaces any earlier one at once when it is complete.
     *
     * @param format parquet, csv, json or text
     * @param options those of writing that format
     */
    @CanIgnoreReturnValue
    public RunReport saveAs(Path file, String format, Map<String, String> options) {
        return saveAs(file.toString(), format, options);
    }

    /** As {@link #saveAs(Path, String, Map)}, for a file that may lie in HDFS or S3. */
    @CanIgnoreReturnValue
    public RunReport saveAs(String file, String format, Map<String, String> options) {
        if (isLive()) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "The query reads a table that never ends, so %s would never be complete.", file);
        }
        Map<String, String> all = new HashMap<>();
        options.forEach((key, value) -> all.put(key.toLowerCase(Locale.ROOT), value));
        all.putAll(Map.of("path", file, "singlefile", "true"));
        Settings settings = context.settings();
        WriteSpec spec = WriteSpec.of(
                format, all, schema(), List.of(), dev.mullion.planner.catalog.SaveMode.OVERWRITE, settings);
        RunReport report =
                RunReport.of(session.runner().save(plan, session.connectors().create(spec, settings), settings));
        session.caches().forgetFilesAt(file);
        return report;
    }
}

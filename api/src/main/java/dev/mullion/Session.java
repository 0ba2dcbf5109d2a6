package dev.mullion;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.memory.MemoryBudget;
import dev.mullion.columns.setting.Master;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.setting.Submission;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.formats.LibraryLogs;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Relation.Argument;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.session.Faults;
import dev.mullion.session.LocalRows;
import dev.mullion.session.SessionSettings;
import dev.mullion.session.SessionState;
import dev.mullion.session.trigger.Queries;
import dev.mullion.stream.DataStream;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.streaming.StreamingQueryManager;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where DataFrames come from and SQL runs. It holds the settings, tables and views that they share, and any number of
 * threads may use it at once.
 *
 * <pre>{@code
 * try (Session session = Session.builder().master("local[4]").getOrCreate()) {
 *     session.sql("SELECT page, count(*) FROM 'visits.csv' GROUP BY page").show();
 * }
 * }</pre>
 */
public final class Session implements AutoCloseable {
    private static final int ROWS_PER_BATCH = 4096;

    /** What {@link Builder#getOrCreate} gives, until it is closed. */
    private static final AtomicReference<@Nullable Session> SHARED = new AtomicReference<>();

    static {
        LibraryLogs.prepare();
    }

    final SessionState state;
    final Queries queries = new Queries();
    private final Statements statements;

    private Session(SessionState state) {
        this.state = state;
        statements = new Statements(state);
    }

    /** Starts to make a session. */
    public static Builder builder() {
        return new Builder();
    }

    /** A query as a DataFrame. A command such as SET or INSERT has taken effect when this returns. */
    @CanIgnoreReturnValue
    public DataFrame sql(String statement) {
        return frameOf(() -> SqlParser.parse(statement));
    }

    /** As {@link #sql(String)}, with a literal or a {@link Column} for each {@code ?}. Values never become SQL text. */
    @CanIgnoreReturnValue
    public DataFrame sql(String statement, @Nullable Object... parameters) {
        return frameOf(() -> SqlParser.parse(
                statement, Stream.of(parameters).map(Syntax::value).toList()));
    }

    /** As {@link #sql(String)}, with a literal or a {@link Column} for each {@code :name}. */
    @CanIgnoreReturnValue
    public DataFrame sql(String statement, Map<String, ?> parameters) {
        Map<String, Expr> values = new HashMap<>();
        parameters.forEach((name, value) -> values.put(name, Syntax.value(value)));
        return frameOf(() -> SqlParser.parse(statement, values));
    }

    private DataFrame frameOf(Supplier<Statement> parser) {
        return frameOf(Faults.named(parser));
    }

    DataFrame frameOf(Statement statement) {
        if (statement instanceof Statement.Query query) {
            return frame(query.query());
        }
        Result result = Faults.named(() -> statements.execute(statement));
        List<Batch> batches = new ArrayList<>();
        if (!result.schema().fields().isEmpty()) {
            result.forEachBatch(batches::add);
        }
        return frame(result.schema(), batches);
    }

    /**
     * Executes one statement, for a program that shows results, as the command line does. A command has taken effect
     * when this returns. A query has been checked and has fixed its current time, and runs when its rows are asked for.
     * Interrupting the thread that runs a statement stops it, which is the only end of one over an endless table.
     *
     * @throws dev.mullion.columns.error.MullionException if the statement is not valid or cannot be carried out
     */
    @CanIgnoreReturnValue
    public Result execute(String statement) {
        state.runner().checkOpen();
        return Faults.named(() -> statements.execute(SqlParser.parse(statement)));
    }

    /** The table or view of that name. */
    public DataFrame table(String name) {
        return frame(new Relation.Table(SqlParser.parseName(name), null));
    }

    /** The numbers from 0 up to {@code end}, which is left out, in the BIGINT column {@code id}. */
    public DataFrame range(long end) {
        return range(0, end);
    }

    /** As {@link #range(long)}, from {@code start}. */
    public DataFrame range(long start, long end) {
        return range(start, end, 1);
    }

    /** As {@link #range(long, long)}, in steps. */
    public DataFrame range(long start, long end, long step) {
        return rangeOf(start, end, step);
    }

    /** As {@link #range(long, long, long)}, in so many partitions. */
    public DataFrame range(long start, long end, long step, int partitions) {
        return rangeOf(start, end, step, partitions);
    }

    private DataFrame rangeOf(long... arguments) {
        List<Argument> values = LongStream.of(arguments)
                .<Argument>mapToObj(number -> new Argument.Value(null, Syntax.value(number), null))
                .toList();
        return frame(new Relation.TableFunction("range", values, null));
    }

    /** No rows and no columns. */
    public DataFrame emptyDataFrame() {
        return frame(new StructType(), List.of());
    }

    /**
     * The rows, with the columns that they show: a record's components in order, a bean's properties or the maps' keys
     * sorted by name, {@code _1}, {@code _2} for a {@link Row} without names, and {@code value} for single values.
     */
    public DataFrame createDataFrame(List<?> rows) {
        return createDataFrame(rows, JavaTypes.ofRows(rows));
    }

    /** Records, beans or single values, with the columns that their class declares. */
    public DataFrame createDataFrame(List<?> rows, Class<?> type) {
        return createDataFrame(rows, JavaTypes.ofRows(type));
    }

    /** As {@link #createDataFrame(List, StructType)}, with a schema such as {@code "id INT, name STRING"}. */
    public DataFrame createDataFrame(List<?> rows, String schema) {
        return createDataFrame(rows, SqlParser.parseSchema(schema));
    }

    /** The rows, copied now. A {@link Row} or a list fills the columns by position, and a map, record or bean by name. */
    public DataFrame createDataFrame(List<?> rows, StructType schema) {
        List<Batch> batches = new ArrayList<>();
        List<?> all = new ArrayList<>(rows);
        for (int from = 0; from < all.size(); from += ROWS_PER_BATCH) {
            batches.add(JavaValues.batch(all.subList(from, Math.min(all.size(), from + ROWS_PER_BATCH)), schema, from));
        }
        return frame(schema, batches);
    }

    /** The elements as a stream that ends, which plays the part of Spark's RDD. */
    public <T> RDD<T> parallelize(Collection<T> elements) {
        return new RDD<>(
                this, StreamExecutionEnvironment.getExecutionEnvironment().fromData(elements));
    }

    /** A stream that is known to end, with the actions of an RDD. */
    public <T> RDD<T> rdd(DataStream<T> stream) {
        return new RDD<>(this, stream.map(element -> element));
    }

    /** The elements as the rows of a stream, with the columns that their class declares. */
    public <T> DataFrame fromDataStream(DataStream<T> stream, Class<T> type) {
        return fromDataStream(stream, JavaTypes.ofRows(type));
    }

    /** The elements as the rows of a stream. They may be anything that {@link #createDataFrame(List, StructType)} takes. */
    public DataFrame fromDataStream(DataStream<?> stream, StructType schema) {
        return frame(new StreamElements(stream, schema, null));
    }

    /** As {@link #fromDataStream(DataStream, Class)}, with the elements' event time and watermarks in one more column. */
    public <T> DataFrame fromDataStream(DataStream<T> stream, Class<T> type, String timeColumn) {
        return fromDataStream(stream, JavaTypes.ofRows(type), timeColumn);
    }

    /** As {@link #fromDataStream(DataStream, StructType)}, with the elements' event time and watermarks in one more column. */
    public DataFrame fromDataStream(DataStream<?> stream, StructType schema, String timeColumn) {
        return frame(new StreamElements(stream, schema, timeColumn));
    }

    /** Starts to read files or a database. */
    public DataFrameReader read() {
        return new DataFrameReader(this);
    }

    /** Starts to describe a stream: files as they appear, a socket, or what a connector offers. */
    public DataStreamReader readStream() {
        return new DataStreamReader(this);
    }

    /** The streaming queries that {@code writeStream} has started. */
    public StreamingQueryManager streams() {
        return queries;
    }

    /** Registers functions for SQL. */
    public UDFRegistration udf() {
        return new UDFRegistration(state);
    }

    /** The databases, tables, views and functions. */
    public Catalog catalog() {
        return new Catalog(this);
    }

    /**
     * A session that starts with the settings that this one started with, and has temporary views and functions of its own.
     * The two share threads, memory, caches and global temporary views, which last until the builder's session is closed.
     */
    public Session newSession() {
        return newSession(Map.of());
    }

    Session newSession(Map<String, String> defaults) {
        return new Session(new SessionState(state, defaults));
    }

    /** The settings. */
    public RuntimeConfig conf() {
        return new RuntimeConfig(state.settings());
    }

    /** What each statement that is running has to report so far. Any thread may ask. */
    public List<RunReport> progress() {
        return state.runner().progress().stream().map(RunReport::of).toList();
    }

    /** What the session's queries and caches hold in memory and on disk. Any thread may ask. */
    public MemoryBudget.Usage memoryUsage() {
        return state.runner().budget().usage();
    }

    DataFrame frame(Relation relation) {
        return new DataFrame(this, state.check(relation));
    }

    DataFrame frame(StructType schema, List<Batch> batches) {
        return frame(new LocalRows(schema, batches));
    }

    DataFrame frame(Table table) {
        return new DataFrame(this, state.check(() -> table));
    }

    /** The same as {@link #close}. */
    public void stop() {
        close();
    }

    /** Stops the streaming queries, ends the session's threads and frees its caches. Neither it nor its DataFrames can be used afterwards. */
    @Override
    public void close() {
        SHARED.compareAndSet(this, null);
        queries.stopAll();
        state.close();
    }

    /** Collects the settings that a session starts with, and that RESET returns to. */
    public static final class Builder {
        private Settings settings = Settings.DEFAULTS;
        private Clock clock = Clock.system();

        private Builder() {}

        /**
         * Where jobs run: {@code local} on one thread, {@code local[n]} on n, {@code local[*]}, the default, on all cores,
         * and {@code flink://host:port} on the Flink cluster with that REST address.
         */
        @CanIgnoreReturnValue
        public Builder master(String master) {
            if (Submission.overrules(master)) {
                return this;
            }
            if (Master.parse(master) instanceof Master.Local(String threads)) {
                config(Settings.THREADS, threads.equals("*") ? Settings.DEFAULTS.threads() : threads);
            }
            return config(Settings.MASTER, master);
        }

        /** Sets {@code spark.app.name}. */
        @CanIgnoreReturnValue
        public Builder appName(String name) {
            return config("spark.app.name", name);
        }

        /** Sets {@code spark.sql.catalogImplementation}. Tables with Hive's syntax and layout work also without it. */
        @CanIgnoreReturnValue
        public Builder enableHiveSupport() {
            return config("spark.sql.catalogImplementation", "hive");
        }

        /** Sets a key to the text of the value, as SET does, and throws a {@link dev.mullion.columns.error.MullionException} if it cannot take it. */
        @CanIgnoreReturnValue
        public Builder config(String key, Object value) {
            settings = SessionSettings.checked(settings, key, value.toString());
            return this;
        }

        /** Sets each of the keys. */
        @CanIgnoreReturnValue
        public Builder config(Map<String, ?> values) {
            values.forEach(this::config);
            return this;
        }

        /** Replaces the system's clock as the source of the current time and of processing time. */
        @CanIgnoreReturnValue
        public Builder clock(Clock other) {
            clock = other;
            return this;
        }

        /** A new session, which shares nothing with any other. */
        public Session create() {
            return new Session(new SessionState(Submission.beneath(settings), clock, new UdfClasses()));
        }

        /** The open session that this method made earlier, with these settings added to it, or else a new one. */
        public Session getOrCreate() {
            synchronized (SHARED) {
                Session session = Objects.requireNonNullElseGet(SHARED.get(), this::create);
                settings.values().forEach(session.state.settings()::set);
                SHARED.set(session);
                return session;
            }
        }
    }
}

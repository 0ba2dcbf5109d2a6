package dev.mullion.engine;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.build.JobBuilder;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.JobReport;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.job.Runner;
import dev.mullion.engine.local.LocalRunner;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import dev.mullion.engine.source.SourceOutput;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.engine.source.StreamTable;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.analyzer.Analyzer;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.optimizer.Optimizer;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.ProcessingTime;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.TimeShift;
import dev.mullion.planner.plan.Watermark;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.time.Zone;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The streams {@code a} and {@code b} and the static table {@code s}. One script feeds all the streams and moves the
 * clock, so that a run is repeatable. Streams also have the processing time {@code pt}.
 */
final class Feeds implements Catalog, Clock {
    static final long SECOND = 1_000_000;

    /** How many microseconds the watermarks are behind. */
    static final long DELAY = 5 * SECOND;

    private static final List<Field> FIELDS = List.of(
            new Field("id", ScalarType.BIGINT, false),
            new Field("k", ScalarType.STRING, true),
            new Field("ts", ScalarType.TIMESTAMP_NTZ, true),
            new Field("v", ScalarType.BIGINT, true),
            new Field("d", ScalarType.DOUBLE, true),
            new Field("pt", ScalarType.TIMESTAMP, false));
    private static final int TIME = 2;
    private static final int STORED = 5;

    record Row(String table, long id, String k, Long ts, Long v, Double d) {}

    private record Reader(String table, List<Integer> fields, SourceOutput output) {}

    private final List<Row> stored;
    private final boolean streaming;
    private final List<Reader> readers = new CopyOnWriteArrayList<>();
    private final AtomicInteger unstarted = new AtomicInteger();
    private final CountDownLatch played = new CountDownLatch(1);
    private final Changelog changelog = new Changelog();
    private UnaryOperator<Plan> afterOptimizing = UnaryOperator.identity();
    private Runnable script;
    private long now;
    private long alarmTime = NEVER;
    private Runnable ring;

    private Feeds(List<Row> stored, boolean streaming) {
        this.stored = stored;
        this.streaming = streaming;
    }

    /** Rows of all three tables, whose times are out of order by no more than the delay. */
    static List<Row> generate(Random random, int count) {
        int keys = 1 + random.nextInt(random.nextBoolean() ? 4 : 40);
        List<Double> odd = List.of(-0.0, 0.0, Double.NaN, Double.POSITIVE_INFINITY);
        List<Row> rows = new ArrayList<>();
        long time = -20;
        String table = "a";
        for (int id = 0; id < count; id++) {
            table = random.nextInt(6) == 0 ? List.of("a", "a", "b", "b", "s").get(random.nextInt(5)) : table;
            time += random.nextInt(3) / 2;
            rows.add(new Row(
                    table,
                    id,
                    orNull(random, "k" + random.nextInt(keys)),
                    orNull(random, (time - random.nextInt(5)) * SECOND - random.nextInt(2) * 1000L),
                    orNull(random, random.nextLong(-3, 12)),
                    orNull(random, random.nextInt(40) == 0 ? odd.get(random.nextInt(4)) : random.nextInt(40) / 4.0)));
        }
        return rows;
    }

    private static <T> T orNull(Random random, T value) {
        return random.nextInt(12) == 0 ? null : value;
    }

    static List<String> inBatchMode(String sql, List<Row> rows) {
        return new Feeds(rows, false)
                .run(sql, Settings.DEFAULTS, UnaryOperator.identity())
                .rows();
    }

    /** Streams the rows in their order. */
    static Changelog stream(String sql, List<Row> rows, Settings settings, UnaryOperator<Node> change) {
        return play(sql, rows, settings, change, feeds -> feeds.send(rows));
    }

    /** The static table is among the rows {@code stored}, and the streams have what the script sends. */
    static Changelog play(
            String sql, List<Row> stored, Settings settings, UnaryOperator<Node> change, Consumer<Feeds> script) {
        Feeds feeds = new Feeds(stored, true);
        feeds.script = () -> script.accept(feeds);
        return feeds.run(sql, settings, change);
    }

    /** Ends a trigger after every 50 rows. {@code steps} changes the optimized plan, given the stream of those ends. */
    static Changelog inTriggers(
            String sql, List<Row> rows, BiFunction<Plan, Table, Plan> steps, UnaryOperator<Node> change) {
        Feeds feeds = new Feeds(rows, true);
        feeds.afterOptimizing = plan -> steps.apply(plan, feeds.new Feed("ends"));
        feeds.script = () -> {
            for (int from = 0; from < rows.size(); from += 50) {
                feeds.send(rows.subList(from, Math.min(rows.size(), from + 50)));
                feeds.readers.stream()
                        .filter(reader -> reader.table().equals("ends"))
                        .forEach(ends -> ends.output()
                                .emit(new Batch(1)
                                        .withSteps(Batch.ofWatermark(Operator.FINAL_WATERMARK)
                                                .steps())));
            }
        };
        return feeds.run(sql, Queries.settings(7, 3), change);
    }

    /** Neighbouring rows of one table share batches. */
    void send(List<Row> rows) {
        int batchSize = readers.getFirst().output().batchSize();
        for (int from = 0, to = 0; from < rows.size(); from = to) {
            String table = rows.get(from).table();
            while (to < rows.size()
                    && to - from < batchSize
                    && rows.get(to).table().equals(table)) {
                to++;
            }
            for (Reader reader : readers) {
                if (reader.table().equals(table)) {
                    reader.output().emit(batch(rows.subList(from, to), reader.fields()));
                }
            }
        }
    }

    void send(Row... rows) {
        send(List.of(rows));
    }

    void advance(long millis) {
        now += millis;
        if (alarmTime <= now) {
            alarmTime = NEVER;
            ring.run();
        }
    }

    /** What has come out so far. */
    Changelog changelog() {
        return changelog;
    }

    private Changelog run(String sql, Settings settings, UnaryOperator<Node> change) {
        Statement.Query query = (Statement.Query) SqlParser.parse(sql);
        Plan plan = withTimes(new Analyzer(this, new BindContext(settings, Zone.UTC, 0)).analyze(query.query()));
        Job job = JobBuilder.build(afterOptimizing.apply(Optimizer.optimize(plan, settings)), settings);
        try (Runner runner = new LocalRunner(this)) {
            JobReport report = runner.run(
                    new Job(change.apply(job.root()), settings, job.updates()),
                    batch -> changelog.apply(batch, plan.columns(), job.updates()));
            changelog.end(job.updates(), report.lateRows());
        }
        return changelog;
    }

    private static Plan withTimes(Plan plan) {
        if (plan instanceof Scan scan && scan.table().isStream()) {
            Column time = scan.columns().get(TIME);
            Scan read = new Scan(
                    scan.table(),
                    scan.fields().subList(0, STORED),
                    scan.columns().subList(0, STORED),
                    List.of());
            return new ProcessingTime(
                    new Watermark(read, time, Call.of("-", time.type(), new TimeShift(-DELAY), time), 0),
                    scan.columns().getLast());
        }
        return plan.inputs().isEmpty()
                ? plan
                : plan.withInputs(plan.inputs().stream().map(Feeds::withTimes).toList());
    }

    private static Batch batch(List<Row> rows, List<Integer> fields) {
        List<Function<Row, Object>> getters = List.of(Row::id, Row::k, Row::ts, Row::v, Row::d);
        return new Batch(
                rows.size(),
                fields.stream()
                        .map(field -> Values.toVector(
                                FIELDS.get(field).type(),
                                rows.stream().map(getters.get(field)).toList()))
                        .toArray(Vector[]::new));
    }

    @Override
    public long millis() {
        return now;
    }

    @Override
    public Alarm alarm(Runnable action) {
        ring = action;
        return new Alarm() {
            @Override
            public void set(long millis) {
                alarmTime = millis;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public Optional<View> view(List<String> name) {
        return Optional.of(new View.OfTable(new TableSpec(name.getFirst(), Map.of(), null)));
    }

    @Override
    public List<String> viewNames() {
        return List.of();
    }

    @Override
    public boolean hasFormat(String format) {
        return false;
    }

    @Override
    public Table open(TableSpec spec) {
        return new Feed(spec.format());
    }

    private final class Feed implements StreamTable, ReadableTable {
        private final String name;

        Feed(String name) {
            this.name = name;
        }

        @Override
        public boolean isStream() {
            return streaming && !name.equals("s");
        }

        /** The last source to start plays the script for all of them. */
        @Override
        public StreamSource stream(List<Integer> fields) {
            unstarted.incrementAndGet();
            return output -> {
                readers.add(new Reader(name, fields, output));
                if (unstarted.decrementAndGet() == 0) {
                    script.run();
                    played.countDown();
                }
                played.await();
            };
        }

        @Override
        public List<Piece> pieces(List<Integer> fields, List<ValueRange> ranges) {
            List<Row> rows =
                    stored.stream().filter(row -> row.table().equals(name)).toList();
            return List.of(batchSize -> {
                Queue<Batch> batches = new ArrayDeque<>();
                for (int from = 0; from < rows.size(); from += batchSize) {
                    batches.add(batch(rows.subList(from, Math.min(rows.size(), from + batchSize)), fields));
                }
                return batches::poll;
            });
        }

        @Override
        public StructType schema() {
            return new StructType(isStream() ? FIELDS : FIELDS.subList(0, STORED));
        }

        @Override
        public String description() {
            return name;
        }

        /** The static table claims to be the largest, which must not make a stream the side that is read first. */
        @Override
        public long estimatedRows() {
            return name.equals("s") ? 1L << 30 : 1;
        }
    }
}

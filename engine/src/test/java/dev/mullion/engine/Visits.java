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
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.JobReport;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.job.Runner;
import dev.mullion.engine.local.LocalRunner;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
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
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.TimeShift;
import dev.mullion.planner.plan.Watermark;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.time.Zone;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The table {@code visits}, whose rows are out of order by more than its watermark allows, and a way to query it.
 *
 * @param zone the session's zone if {@code ts} is an instant, or null if it is a TIMESTAMP_NTZ
 * @param delay how many microseconds the watermark is behind, or null to read the table in batch mode
 */
record Visits(List<Visit> rows, String zone, Long delay) implements Catalog, StreamTable, ReadableTable, Serializable {
    static final long SECOND = 1_000_000;

    /** The time is in microseconds, and the gap in seconds. */
    record Visit(long id, String k, Long ts, long gap) implements Serializable {}

    /** A query's rows as sorted text, and how many rows came late. */
    record Outcome(List<String> rows, long late) {
        Outcome {
            rows = Queries.sorted(rows);
        }
    }

    /** Times are whole units after {@code origin}, or a millisecond less, so that many lie on the edge of a window. */
    static List<Visit> generate(Random random, int count, int keys, long origin, long unit) {
        List<Visit> rows = new ArrayList<>();
        long now = 0;
        for (int id = 0; id < count; id++) {
            now += random.nextInt(100) == 0 ? random.nextInt(60) : random.nextInt(3) / 2;
            long behind = random.nextInt(random.nextInt(8) == 0 ? 40 : 4);
            long time = origin + (now - behind) * unit - (random.nextInt(5) == 0 ? 1000 : 0);
            int key = random.nextInt(keys + 1);
            rows.add(new Visit(
                    id, key == 0 ? null : "k" + key, random.nextInt(50) == 0 ? null : time, random.nextInt(9)));
        }
        return rows;
    }

    Outcome query(String sql, int batchSize, int threads) {
        return query(sql, batchSize, threads, UnaryOperator.identity());
    }

    Outcome query(String sql, int batchSize, int threads, UnaryOperator<Node> change) {
        Settings settings = Queries.settings(batchSize, threads).with(Settings.TIME_ZONE, zone == null ? "UTC" : zone);
        Statement.Query query = (Statement.Query) SqlParser.parse(sql);
        Plan plan = watermarked(
                new Analyzer(this, new BindContext(settings, Zone.of(settings.timeZone()), 0)).analyze(query.query()));
        Job job = JobBuilder.build(Optimizer.optimize(plan, settings), settings);
        List<String> lines = new ArrayList<>();
        try (Runner runner = new LocalRunner()) {
            JobReport report = runner.run(new Job(change.apply(job.root()), settings, job.updates()), batch -> {
                for (int row = 0; row < batch.size(); row++) {
                    StringJoiner line = new StringJoiner(" ");
                    for (int i = 0; i < plan.columns().size(); i++) {
                        line.add(String.valueOf(Values.get(
                                batch.column(i), row, plan.columns().get(i).type())));
                    }
                    lines.add(line.toString());
                }
            });
            return new Outcome(lines, report.lateRows());
        }
    }

    private Plan watermarked(Plan plan) {
        if (plan instanceof Scan scan && delay != null) {
            Column time = scan.columns().get(2);
            return new Watermark(scan, time, Call.of("-", time.type(), new TimeShift(-delay), time), 0);
        }
        return plan.inputs().isEmpty()
                ? plan
                : plan.withInputs(plan.inputs().stream().map(this::watermarked).toList());
    }

    private Batch batch(int from, int to, List<Integer> fields) {
        List<Function<Visit, Object>> getters = List.of(Visit::id, Visit::k, Visit::ts, Visit::gap);
        return new Batch(
                to - from,
                fields.stream()
                        .map(field -> Values.toVector(
                                schema().types().get(field),
                                rows.subList(from, to).stream()
                                        .map(getters.get(field))
                                        .toList()))
                        .toArray(Vector[]::new));
    }

    @Override
    public StreamSource stream(List<Integer> fields) {
        return output -> {
            for (int from = 0; from < rows.size(); from += output.batchSize()) {
                output.emit(batch(from, Math.min(rows.size(), from + output.batchSize()), fields));
            }
        };
    }

    @Override
    public List<Piece> pieces(List<Integer> fields, List<ValueRange> ranges) {
        return List.of(batchSize -> {
            Iterator<Batch> batches = IntStream.iterate(0, from -> from < rows.size(), from -> from + batchSize)
                    .mapToObj(from -> batch(from, Math.min(rows.size(), from + batchSize), fields))
                    .iterator();
            return () -> batches.hasNext() ? batches.next() : null;
        });
    }

    @Override
    public boolean isStream() {
        return delay != null;
    }

    @Override
    public StructType schema() {
        return new StructType(List.of(
                new Field("id", ScalarType.BIGINT, false),
                new Field("k", ScalarType.STRING, true),
                new Field("ts", zone == null ? ScalarType.TIMESTAMP_NTZ : ScalarType.TIMESTAMP, true),
                new Field("gap", ScalarType.BIGINT, false)));
    }

    @Override
    public String description() {
        return "visits";
    }

    @Override
    public long estimatedRows() {
        return rows.size();
    }

    @Override
    public Optional<View> view(List<String> name) {
        return Optional.of(new View.OfTable(new TableSpec("visits", Map.of(), null)));
    }

    @Override
    public List<String> viewNames() {
        return List.of("visits");
    }

    @Override
    public boolean hasFormat(String format) {
        return false;
    }

    @Override
    public Table open(TableSpec spec) {
        return this;
    }
}

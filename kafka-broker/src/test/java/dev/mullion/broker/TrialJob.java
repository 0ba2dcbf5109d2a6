package dev.mullion.broker;

import dev.mullion.Session;
import dev.mullion.connector.kafka.datastream.KafkaRecordSerializationSchema;
import dev.mullion.connector.kafka.datastream.KafkaSink;
import dev.mullion.connector.kafka.datastream.KafkaSource;
import dev.mullion.connector.kafka.datastream.KafkaSourceBuilder;
import dev.mullion.connector.kafka.datastream.OffsetsInitializer;
import dev.mullion.connector.kafka.datastream.SimpleStringSchema;
import dev.mullion.stream.DataStream;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.KeyedProcessFunction;
import dev.mullion.stream.function.OpenContext;
import dev.mullion.stream.state.MapState;
import dev.mullion.stream.state.MapStateDescriptor;
import dev.mullion.stream.state.ValueState;
import dev.mullion.stream.state.ValueStateDescriptor;
import dev.mullion.stream.watermark.WatermarkStrategy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The jobs that {@link KillTrialTest} runs as processes. Each reads a topic, and writes lines to a topic and a folder. */
enum TrialJob {
    TUMBLE(
            "SELECT k, window_end, count(*), sum(id) FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '5' SECOND))"
                    + " GROUP BY k, window_start, window_end"),
    SESSION("SELECT k, SESSION_END(ts, INTERVAL '2' SECOND), count(*), sum(id) FROM events"
            + " GROUP BY k, SESSION(ts, INTERVAL '2' SECOND)"),
    OVER("SELECT id, sum(id) OVER (PARTITION BY k ORDER BY ts ROWS BETWEEN 4 PRECEDING AND CURRENT ROW) FROM events"),
    JOIN("SELECT a.id AS x, b.id AS y FROM events a LEFT JOIN events b ON a.k = b.k AND a.id <> b.id"
            + " AND b.ts BETWEEN a.ts AND a.ts + INTERVAL '2' SECOND"),
    KEYED_PROCESS("");

    /** Printed just before the job starts, and so before it recovers. */
    static final String STARTING = "starting";

    private static final Pattern FIELDS = Pattern.compile("\\{\"id\":(\\d+),\"k\":\"(\\w+)\",\"millis\":(\\d+)}");

    private final String query;

    /** @param ends whether the job stops at the end of what is in the topic */
    record Run(String servers, String input, String output, Path folder, int parallelism, boolean ends) {
        Path checkpoints() {
            return folder.resolve("checkpoints");
        }

        Path files() {
            return folder.resolve("out");
        }
    }

    record Event(long id, String key, long millis) {
        String toJson() {
            return "{\"id\":%d,\"k\":\"%s\",\"millis\":%d}".formatted(id, key, millis);
        }

        static Event parse(String json) {
            MatchResult fields = FIELDS.matcher(json).results().findFirst().orElseThrow();
            return new Event(Long.parseLong(fields.group(1)), fields.group(2), Long.parseLong(fields.group(3)));
        }
    }

    TrialJob(String query) {
        this.query = query;
    }

    public static void main(String[] words) {
        Run run = new Run(
                words[1],
                words[2],
                words[3],
                Path.of(words[4]),
                Integer.parseInt(words[5]),
                Boolean.parseBoolean(words[6]));
        TrialJob job = valueOf(words[0]);
        if (job == KEYED_PROCESS) {
            runProgram(run);
        } else {
            job.runSql(run);
        }
    }

    Process start(Run run) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        TrialJob.class.getName(),
                        name(),
                        run.servers,
                        run.input,
                        run.output,
                        run.folder.toString(),
                        String.valueOf(run.parallelism),
                        String.valueOf(run.ends))
                .redirectError(ProcessBuilder.Redirect.appendTo(
                        run.folder.resolve("job.log").toFile()))
                .start();
    }

    private void runSql(Run run) {
        String kafka = "'connector' = 'kafka', 'properties.bootstrap.servers' = '" + run.servers + "'";
        try (Session session = Session.builder()
                .config("execution.runtime-mode", "streaming")
                .config("execution.checkpointing.dir", run.checkpoints().toString())
                .config("execution.checkpointing.interval", "100 ms")
                .config("parallelism.default", String.valueOf(run.parallelism))
                .config("spark.sql.session.timeZone", "UTC")
                .create()) {
            session.execute("""
                    CREATE TABLE events (id BIGINT, k STRING, millis BIGINT, ts AS TO_TIMESTAMP_LTZ(millis, 3),
                      WATERMARK FOR ts AS ts - INTERVAL '1' SECOND)
                    WITH (%s, 'topic' = '%s', 'format' = 'json', 'scan.startup.mode' = 'earliest-offset',
                      'scan.bounded.mode' = '%s')""".formatted(kafka, run.input, run.ends ? "latest-offset" : "unbounded"));
            session.execute("CREATE TABLE messages (line STRING) WITH (%s, 'topic' = '%s', 'format' = 'raw')"
                    .formatted(kafka, run.output));
            session.execute("""
                    CREATE TABLE files (line STRING) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'csv',
                      'sink.rolling-policy.rollover-interval' = '250 ms')""".formatted(run.files()));
            session.execute(
                    "CREATE TEMP VIEW lines AS SELECT regexp_replace(CAST(struct(*) AS STRING), '[ ,]+', '_') FROM ("
                            + query + ")");
            System.out.println(STARTING);
            session.execute("EXECUTE STATEMENT SET BEGIN INSERT INTO messages SELECT * FROM lines;"
                    + " INSERT INTO files SELECT * FROM lines; END");
        }
    }

    private static void runProgram(Run run) {
        StreamExecutionEnvironment environment = StreamExecutionEnvironment.createLocalEnvironment(run.parallelism);
        environment
                .enableCheckpointing(100)
                .getCheckpointConfig()
                .setCheckpointStorage(run.checkpoints().toString());
        KafkaSourceBuilder<String> source = KafkaSource.<String>builder()
                .setBootstrapServers(run.servers)
                .setTopics(run.input)
                .setStartingOffsets(OffsetsInitializer.earliest())
                .setValueOnlyDeserializer(new SimpleStringSchema());
        DataStream<String> lines = environment
                .fromSource(
                        (run.ends ? source.setBounded(OffsetsInitializer.latest()) : source).build(),
                        WatermarkStrategy.<String>forBoundedOutOfOrderness(Duration.ofSeconds(1))
                                .withTimestampAssigner((json, given) -> Event.parse(json).millis),
                        "events")
                .map(Event::parse)
                .keyBy(Event::key)
                .process(new RunningTotal());
        lines.sinkTo(KafkaSink.<String>builder()
                .setBootstrapServers(run.servers)
                .setRecordSerializer(KafkaRecordSerializationSchema.<String>builder()
                        .setTopic(run.output)
                        .setValueSerializationSchema(new SimpleStringSchema())
                        .build())
                .build());
        System.out.println(STARTING);
        environment.execute();
    }

    /** Holds each event until its timer, so that the totals do not depend on how the partitions take turns. */
    private static final class RunningTotal extends KeyedProcessFunction<String, Event, String> {
        private transient MapState<Long, Event> waiting;
        private transient ValueState<Long> total;

        @Override
        public void open(OpenContext context) {
            waiting = getRuntimeContext().getMapState(new MapStateDescriptor<>("waiting", Long.class, Event.class));
            total = getRuntimeContext().getState(new ValueStateDescriptor<>("total", Long.class));
        }

        @Override
        public void processElement(Event event, Context context, Collector<String> out) throws Exception {
            waiting.put(event.millis, event);
            context.timerService().registerEventTimeTimer(event.millis);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<String> out) throws Exception {
            Event event = waiting.get(time);
            waiting.remove(time);
            total.update(Objects.requireNonNullElse(total.value(), 0L) + event.id);
            out.collect(event.id + "_" + total.value());
        }
    }
}

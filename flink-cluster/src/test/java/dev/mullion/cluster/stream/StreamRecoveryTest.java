package dev.mullion.cluster.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import dev.mullion.broker.LocalBroker;
import dev.mullion.cluster.SharedCluster;
import dev.mullion.columns.setting.Settings;
import dev.mullion.connector.files.datastream.FileSink;
import dev.mullion.connector.files.datastream.OnCheckpointRollingPolicy;
import dev.mullion.connector.files.datastream.SimpleStringEncoder;
import dev.mullion.planner.parser.SqlGrammar.SourceContext;
import dev.mullion.stream.KeyedStream;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.function.CheckpointedFunction;
import dev.mullion.stream.function.FunctionInitializationContext;
import dev.mullion.stream.function.FunctionSnapshotContext;
import dev.mullion.stream.function.SourceFunction;
import dev.mullion.stream.state.ListState;
import dev.mullion.stream.state.ListStateDescriptor;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Output stays exact when a TaskManager is killed, and when a job goes on from a savepoint with other lanes. */
@Tag("servers")
class StreamRecoveryTest {
    /** One of three lanes gets none. */
    private static final int PARTITIONS = 2;

    private static final int KEYS = 50;
    private static final int EVENTS_PER_WINDOW = 700;

    /** It ends in the middle of a window. */
    private static final int PORTION = 2500;

    @TempDir
    Path folder;

    @Test
    void sqlFromKafkaToKafkaAndFiles() throws Exception {
        try (LocalBroker broker = LocalBroker.startTemporary();
                KafkaProducer<String, String> producer = new KafkaProducer<>(
                        Map.of("bootstrap.servers", broker.servers()), new StringSerializer(), new StringSerializer());
                KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                        Map.of(
                                "bootstrap.servers",
                                broker.servers(),
                                "isolation.level",
                                "read_committed",
                                "auto.offset.reset",
                                "earliest"),
                        new StringDeserializer(),
                        new StringDeserializer())) {
            broker.createTopic("events", PARTITIONS);
            broker.createTopic("sums", 1);
            consumer.assign(List.of(new TopicPartition("sums", 0)));
            List<String> sums = new ArrayList<>();
            Path ids = folder.resolve("ids");

            String savepoint;
            send(producer, 0);
            try (Running job = new Running(() -> runSql(broker, 2, ""))) {
                job.await("the first ids", () -> Streams.lines(ids).size() >= PORTION);
                send(producer, 1);
                SharedCluster.get().kill(job.taskManager());
                send(producer, 2);
                SharedCluster.get().heal();
                job.await("the ids after the kill", () -> Streams.lines(ids).size() >= 3 * PORTION);
                assertThat(job.ask("/checkpoints").at("/counts/restored").asInt())
                        .isPositive();
                send(producer, 3);
                savepoint = job.stop();
            }
            send(producer, 4);
            int events = 5 * PORTION;
            List<String> expected = sumsOf(events / EVENTS_PER_WINDOW);
            try (Running job = new Running(() -> runSql(broker, 3, savepoint))) {
                job.await("all output", () -> {
                    consumer.poll(Duration.ofMillis(50)).forEach(message -> sums.add(message.value()));
                    return sums.size() >= expected.size() && Streams.lines(ids).size() >= events;
                });
                assertThat(job.ask("").findValuesAsText("parallelism")).contains("3");
                job.stop();
            }
            consumer.poll(Duration.ofMillis(500)).forEach(message -> sums.add(message.value()));
            assertThat(sums.stream().sorted())
                    .containsExactlyElementsOf(expected.stream().sorted().toList());
            assertThat(Streams.lines(ids).stream()
                            .map(Integer::valueOf)
                            .sorted()
                            .toList())
                    .isEqualTo(IntStream.range(0, events).boxed().toList());
        }
    }

    @Test
    void aDataStreamGoesOnWithMoreLanesAndNotAsAnotherJob() throws Exception {
        String savepoint;
        Path out = folder.resolve("out");
        try (Running job = new Running(() -> runProgram(2, "", Long.MAX_VALUE, true))) {
            job.await("the first lines", () -> Streams.lines(out).size() > 2 * KEYS);
            savepoint = job.stop();
        }
        int count = Streams.lines(out).size() + 4 * KEYS;
        assertThatThrownBy(() -> runProgram(3, savepoint, count, false))
                .hasMessageContaining("CHECKPOINT_REFUSED.INCOMPATIBLE_JOB");
        runProgram(3, savepoint, count, true);

        long[] sums = new long[KEYS];
        List<String> expected = IntStream.range(0, count)
                .mapToObj(number -> new Total(number % KEYS, sums[number % KEYS] += number).toString())
                .sorted()
                .toList();
        assertThat(Streams.lines(out).stream().sorted().toList()).isEqualTo(expected);
    }

    private Map<String, String> checkpoints(String savepoint) {
        return Map.of(
                Settings.CHECKPOINT_FOLDER,
                folder.resolve("checkpoints").toString(),
                Settings.CHECKPOINT_INTERVAL,
                "300 ms",
                Settings.RECOVERY_PATH,
                savepoint);
    }

    private void runSql(LocalBroker broker, int parallelism, String savepoint) {
        try (Session session =
                Streams.remote(parallelism).config(checkpoints(savepoint)).create()) {
            String kafka = "'connector' = 'kafka', 'format' = 'csv', 'properties.bootstrap.servers' = '%s'"
                    .formatted(broker.servers());
            session.execute("""
                    CREATE TABLE events (id BIGINT, ts AS TO_TIMESTAMP_LTZ(id * 10, 3), WATERMARK FOR ts AS ts)
                    WITH (%s, 'topic' = 'events', 'scan.startup.mode' = 'earliest-offset')""".formatted(kafka));
            session.execute("CREATE TABLE sums (k BIGINT, first_id BIGINT, total BIGINT) WITH (%s, 'topic' = 'sums')"
                    .formatted(kafka));
            session.execute("""
                    CREATE TABLE ids (id BIGINT) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'csv',
                    'sink.rolling-policy.rollover-interval' = '400 ms')""".formatted(folder.resolve("ids")));
            session.execute("""
                    EXECUTE STATEMENT SET BEGIN
                    INSERT INTO ids SELECT id FROM events;
                    INSERT INTO sums SELECT id %% %d, min(id), sum(id)
                    FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '7' SECOND))
                    GROUP BY id %% %1$d, window_start, window_end;
                    END""".formatted(KEYS));
        }
    }

    private static void send(KafkaProducer<String, String> producer, int portion) {
        for (int id = portion * PORTION; id < (portion + 1) * PORTION; id++) {
            Future<?> unused = producer.send(new ProducerRecord<>("events", id % PARTITIONS, null, String.valueOf(id)));
        }
        producer.flush();
    }

    private static List<String> sumsOf(int windows) {
        List<String> sums = new ArrayList<>();
        for (int window = 0; window < windows; window++) {
            for (int key = 0; key < KEYS; key++) {
                int first = window * EVENTS_PER_WINDOW + key;
                int total = IntStream.range(0, EVENTS_PER_WINDOW / KEYS)
                        .map(nth -> first + nth * KEYS)
                        .sum();
                sums.add(key + "," + first + "," + total);
            }
        }
        return sums;
    }

    public record Total(long key, long sum) {}

    private void runProgram(int parallelism, String savepoint, long count, boolean rolls) {
        StreamExecutionEnvironment environment = Streams.environment(parallelism, checkpoints(savepoint));
        KeyedStream<Total, Long> keyed = environment
                .addSource(new Counting(count))
                .map(number -> new Total(number % KEYS, number))
                .keyBy(Total::key);
        (rolls ? keyed.sum("sum") : keyed.countWindow(2).sum("sum"))
                .uid("totals")
                .sinkTo(FileSink.forRowFormat(folder.resolve("out"), new SimpleStringEncoder<Total>())
                        .withRollingPolicy(OnCheckpointRollingPolicy.build())
                        .build());
        environment.execute();
    }

    /** Keeps its position in state of its own. */
    private static final class Counting implements SourceFunction<Long>, CheckpointedFunction {
        private static final long serialVersionUID = 1;

        private final long count;
        private transient ListState<Long> stored;
        private long next;

        Counting(long count) {
            this.count = count;
        }

        @Override
        public void initializeState(FunctionInitializationContext context) throws Exception {
            stored = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("next", Long.class));
            stored.get().forEach(position -> next = position);
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) throws Exception {
            stored.update(List.of(next));
        }

        @Override
        public void run(SourceContext<Long> context) throws InterruptedException {
            while (next < count) {
                synchronized (context.getCheckpointLock()) {
                    context.collect(next++);
                }
                Thread.sleep(1);
            }
        }

        @Override
        public void cancel() {}
    }
}

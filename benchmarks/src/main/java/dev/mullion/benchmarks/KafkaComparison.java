package dev.mullion.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.mullion.broker.LocalBroker;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * The command behind {@code benchmarks/run kafka}: JSON from a topic, through a window, into a topic, exactly once and
 * with a checkpoint each second. One broker serves all engines, and shares the machine's cores with them.
 */
public final class KafkaComparison {
    private static final int EVENTS = 5_000_000;
    private static final int PARTITIONS = 4;
    private static final int KEYS = 100_000;
    private static final int COUNTED_RUNS = 2;
    private static final String INPUT = "visits";
    private static final List<Engine> ENGINES = List.of(Engine.MULLION, Engine.FLINK, Engine.FLINK1);

    private KafkaComparison() {}

    /** Flink needs the last three options of the sink to be exactly once. */
    private static String job(String servers, String output) {
        return """
            SET 'execution.runtime-mode' = 'streaming';
            SET 'execution.checkpointing.interval' = '1 s';
            SET 'execution.checkpointing.dir' = 'file://${data}/%3$s';
            CREATE TEMPORARY TABLE in_%3$s (user_id BIGINT, page STRING, amount BIGINT, ts TIMESTAMP(3),
              WATERMARK FOR ts AS ts - INTERVAL '5' SECOND)
            WITH ('connector' = 'kafka', 'properties.bootstrap.servers' = '%1$s', 'topic' = '%2$s', 'format' = 'json',
              'properties.group.id' = '%3$s', 'scan.startup.mode' = 'earliest-offset', 'scan.bounded.mode' = 'latest-offset');
            CREATE TEMPORARY TABLE out_%3$s (user_id BIGINT, visits BIGINT, amount BIGINT, closed BIGINT)
            WITH ('connector' = 'kafka', 'properties.bootstrap.servers' = '%1$s', 'topic' = '%3$s', 'format' = 'json',
              'sink.delivery-guarantee' = 'exactly-once', 'sink.transactional-id-prefix' = '%3$s',
              'properties.transaction.timeout.ms' = '600000');
            INSERT INTO out_%3$s SELECT user_id, count(*), sum(amount), CAST(HOUR(window_end) AS BIGINT)
            FROM TABLE(TUMBLE(TABLE in_%3$s, DESCRIPTOR(ts), INTERVAL '1' HOUR)) GROUP BY user_id, window_start, window_end""".formatted(servers, INPUT, output);
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("kafka-comparison");
        List<Measurement> measurements = new ArrayList<>();
        try (LocalBroker broker = LocalBroker.start(folder.resolve("broker"))) {
            fill(broker);
            for (Engine engine : ENGINES) {
                measurements.add(measure(engine, broker, folder));
            }
        }
        Folders.delete(folder);
        Report report = new Report(ENGINES, Map.of("json_tumble", measurements), 0);
        report.print(new PrintWriter(System.out, true, UTF_8));
        System.exit(report.wrong().isEmpty() ? 0 : 1);
    }

    /** Events come each 5 ms, up to 3 seconds out of order. */
    private static void fill(LocalBroker broker) throws InterruptedException {
        broker.createTopic(INPUT, PARTITIONS);
        SplittableRandom random = new SplittableRandom(1);
        DateTimeFormatter format = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);
        LocalDateTime start = LocalDate.of(2024, 3, 1).atStartOfDay();
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", broker.servers(), "batch.size", 1 << 17),
                new StringSerializer(),
                new StringSerializer())) {
            for (long event = 0; event < EVENTS; event++) {
                String json = "{\"user_id\":" + random.nextInt(KEYS) + ",\"page\":\"/items/" + random.nextInt(2000)
                        + "\",\"amount\":" + random.nextInt(100_000) + ",\"ts\":\""
                        + format.format(start.plus(Duration.ofMillis(5 * event + random.nextInt(3000)))) + "\"}";
                Future<?> ignored = producer.send(new ProducerRecord<>(INPUT, (int) (event % PARTITIONS), null, json));
            }
        }
    }

    /** The best of the runs after one that warms up. */
    private static Measurement measure(Engine engine, LocalBroker broker, Path folder)
            throws IOException, InterruptedException {
        double best = Double.POSITIVE_INFINITY;
        String output = "";
        try (EngineProcess process = new EngineProcess(engine.prepareSql(), folder.resolve(engine + ".log"))) {
            for (int run = 0; run <= COUNTED_RUNS; run++) {
                output = engine + "_" + run;
                broker.createTopic(output, PARTITIONS);
                long start = System.nanoTime();
                process.runAll(List.of(job(broker.servers(), output).split(";\n", -1)), folder);
                best = run == 0 ? best : Math.min(best, (System.nanoTime() - start) / 1e9);
            }
        }
        return new Measurement(best, summary(broker, output));
    }

    /** The number of committed messages, and the sum of their hashes. */
    private static JsonNode summary(LocalBroker broker, String topic) {
        long count = 0;
        long hashes = 0;
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", broker.servers(), "isolation.level", "read_committed"),
                new StringDeserializer(),
                new StringDeserializer())) {
            List<TopicPartition> partitions = IntStream.range(0, PARTITIONS)
                    .mapToObj(partition -> new TopicPartition(topic, partition))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                for (ConsumerRecord<String, String> message : consumer.poll(Duration.ofMillis(100))) {
                    count++;
                    hashes += message.value().hashCode();
                }
            }
        }
        ArrayNode rows = JsonNodeFactory.instance.arrayNode();
        rows.addArray().add(count).add(hashes);
        return rows;
    }
}

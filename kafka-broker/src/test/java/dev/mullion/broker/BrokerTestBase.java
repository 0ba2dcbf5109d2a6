package dev.mullion.broker;

import dev.mullion.Session;
import dev.mullion.columns.error.Notices;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One broker for all tests, and for each test a session, a topic and plain clients to check Mullion against. */
@Tag("servers")
@Timeout(180)
@ExtendWith(BrokerTestBase.Starter.class)
abstract class BrokerTestBase {
    static LocalBroker broker;
    static Admin admin;

    final Session session =
            Session.builder().config("spark.sql.session.timeZone", "UTC").create();
    final String topic = "t" + UUID.randomUUID();
    final List<String> notices = new CopyOnWriteArrayList<>();

    private final Notices.Diversion diversion = Notices.divert(notices::add);
    private final ExecutorService background = Executors.newCachedThreadPool();

    static final class Starter implements BeforeAllCallback {
        @Override
        public void beforeAll(ExtensionContext context) throws Exception {
            if (broker == null) {
                broker = LocalBroker.startTemporary(
                        "auto.create.topics.enable=false",
                        "log.cleaner.backoff.ms=100",
                        "transaction.max.timeout.ms=600000",
                        "transaction.abort.timed.out.transaction.cleanup.interval.ms=200");
                context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).put("broker", broker);
                admin = broker.newAdmin();
                context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).put("admin", admin);
            }
        }
    }

    /** A statement that runs until it is stopped, and its rows so far. */
    record Running(List<String> rows, Future<?> end, CompletableFuture<Boolean> returned) {
        void stop() {
            end.cancel(true);
            returned.join();
        }
    }

    @AfterEach
    void close() {
        background.shutdownNow();
        background.close();
        session.close();
        diversion.close();
    }

    /** Declares a table of this test's topic. */
    void declare(String name, String columns, String options) {
        declare(name, columns, "kafka", topic, options);
    }

    void declare(String name, String columns, String connector, String topics, String options) {
        session.execute(
                "CREATE TABLE %s (%s) WITH ('connector' = '%s', 'topic' = '%s', 'properties.bootstrap.servers' = '%s', %s)"
                        .formatted(name, columns, connector, topics, broker.servers(), options));
    }

    void set(String key, Object value) {
        session.conf().set(key, value.toString());
    }

    List<String> rows(String query) {
        List<String> rows = new ArrayList<>();
        collect(query, rows);
        return rows;
    }

    Running start(String statement) {
        List<String> rows = new CopyOnWriteArrayList<>();
        CompletableFuture<Boolean> returned = new CompletableFuture<>();
        Future<?> end = background.submit(() -> {
            try {
                collect(statement, rows);
            } finally {
                returned.complete(true);
            }
        });
        return new Running(rows, end, returned);
    }

    private void collect(String statement, List<String> rows) {
        session.execute(statement).asText().forEachBatch(batch -> {
            for (int row = 0; row < batch.size(); row++) {
                int at = row;
                rows.add(Arrays.stream(batch.columns())
                        .map(column -> String.valueOf(Values.get(column, at, ScalarType.STRING)))
                        .collect(Collectors.joining("|")));
            }
        });
    }

    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(20);
        }
    }

    /** As {@link #await}, but fails with the job. */
    static void await(Running job, Callable<Boolean> condition) throws Exception {
        await(() -> {
            if (job.end().isDone()) {
                job.end().get();
            }
            return condition.call();
        });
    }

    static KafkaProducer<String, String> producer(Map<String, String> properties) {
        Map<String, Object> all = new HashMap<>(properties);
        all.put("bootstrap.servers", broker.servers());
        return new KafkaProducer<>(all, new StringSerializer(), new StringSerializer());
    }

    void send(int partition, String... values) {
        send(Arrays.stream(values)
                .map(value -> new ProducerRecord<String, String>(topic, partition, null, value))
                .toList());
    }

    static void send(List<ProducerRecord<String, String>> messages) {
        try (KafkaProducer<String, String> producer = producer(Map.of())) {
            for (Future<RecordMetadata> sent :
                    messages.stream().map(producer::send).toList()) {
                sent.get();
            }
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A commit returns a moment before its messages can be read. */
    private static void awaitCommits() {
        ListTransactionsOptions committing =
                new ListTransactionsOptions().filterStates(List.of(TransactionState.PREPARE_COMMIT));
        while (!admin.listTransactions(committing)
                .all()
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .isEmpty()) {
            LockSupport.parkNanos(1_000_000);
        }
    }

    /** The messages that have been committed by now. */
    static List<ConsumerRecord<String, String>> committed(String name) {
        awaitCommits();
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        broker.servers(),
                        "isolation.level",
                        "read_committed",
                        "auto.offset.reset",
                        "earliest",
                        "fetch.max.wait.ms",
                        "10"),
                new StringDeserializer(),
                new StringDeserializer())) {
            List<TopicPartition> partitions = consumer.partitionsFor(name).stream()
                    .map(each -> new TopicPartition(name, each.partition()))
                    .toList();
            consumer.assign(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<ConsumerRecord<String, String>> messages = new ArrayList<>();
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(20)).forEach(messages::add);
            }
            return messages;
        }
    }

    static List<String> values(String name) {
        return committed(name).stream().map(ConsumerRecord::value).toList();
    }

    static List<String> keysAndValues(String name) {
        return committed(name).stream()
                .map(message -> message.key() + "=" + message.value())
                .toList();
    }

    String newTopic(int partitions) throws InterruptedException {
        String name = "t" + UUID.randomUUID();
        broker.createTopic(name, partitions);
        return name;
    }

    void deleteBefore(long offset) throws Exception {
        admin.deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(offset)))
                .all()
                .get();
    }

    /** Returns when the broker has heard of it from the controller. */
    static void deleteTopic(String name) throws Exception {
        admin.deleteTopics(List.of(name)).all().get();
        await(() -> !admin.listTopics().names().get().contains(name));
    }
}

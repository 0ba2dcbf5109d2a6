package dev.mullion.connector.kafka.write;

import dev.mullion.columns.error.MullionException;
import dev.mullion.connector.kafka.client.Cluster;
import dev.mullion.connector.kafka.client.KafkaErrors;
import dev.mullion.connector.kafka.client.Outage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A producer whose calls wait while Kafka is down, and say so. Its failures are Kafka's exceptions. */
final class Sender implements AutoCloseable {
    private static final String FOR_EVER = String.valueOf(Integer.MAX_VALUE);
    private static final String BATCH_BYTES = String.valueOf(128 << 10);
    private static final String TOPIC_CREATION_MILLIS = "5000";
    private static final Duration TO_CLOSE = Duration.ofSeconds(1);

    private final Cluster cluster;
    private final KafkaProducer<byte[], byte[]> producer;
    /** The number of partitions of each topic, when it was last asked for. */
    private final Map<String, Integer> widths = new ConcurrentHashMap<>();

    private final AtomicLong begun = new AtomicLong();
    private final AtomicLong ended = new AtomicLong();
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    private volatile @Nullable String deletedTopic;
    private final Callback onAnswer = this::noteAnswer;
    private final BatchRoom room;
    private final Thread watcher;

    /** Unless it waits for ever, it gives up after Kafka's usual times. The user's properties overrule {@code more}. */
    Sender(Cluster cluster, boolean waitsForEver, Map<String, String> more) {
        this.cluster = cluster;
        Map<String, String> usual = new HashMap<>(more);
        usual.put(ProducerConfig.BATCH_SIZE_CONFIG, BATCH_BYTES);
        if (waitsForEver) {
            usual.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, FOR_EVER);
            usual.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, FOR_EVER);
        }
        producer = cluster.client().newProducer(usual, Map.of());
        room = new BatchRoom(Long.parseLong(
                Objects.requireNonNullElse(cluster.client().get(ProducerConfig.BATCH_SIZE_CONFIG), BATCH_BYTES)
                        .strip()));
        watcher = Thread.ofPlatform().name("mullion-kafka-watch").daemon().start(this::watch);
    }

    void send(List<ProducerRecord<byte[], byte[]>> messages) {
        for (ProducerRecord<byte[], byte[]> message : messages) {
            requirePartition(message.topic(), Objects.requireNonNullElse(message.partition(), 0));
            if (room.overflowsWith(message)) {
                flush();
            }
            begun.incrementAndGet();
            try {
                Future<?> unused = producer.send(message, onAnswer);
            } finally {
                requireTopics();
            }
            check();
        }
    }

    /** Returns when Kafka has all that was sent. */
    void flush() {
        producer.flush();
        check();
    }

    /** Makes a call that waits for Kafka. */
    void call(Consumer<KafkaProducer<byte[], byte[]>> call) {
        begun.incrementAndGet();
        try {
            call.accept(producer);
        } finally {
            ended.incrementAndGet();
            requireTopics();
        }
    }

    boolean isWaiting() {
        return ended.get() < begun.get();
    }

    /** Throws if a message was refused. */
    void check() {
        requireTopics();
        Exception refusal = failure.get();
        if (refusal != null) {
            throw new KafkaException(refusal);
        }
    }

    /** A deleted topic is the cause of whatever the producer throws afterwards. */
    private void requireTopics() {
        String deleted = deletedTopic;
        if (deleted != null) {
            throw cluster.noTopic(deleted);
        }
    }

    /** The producer would wait for a missing topic or partition as it does for a broker that is down. */
    void requirePartition(String topic, int partition) {
        if (partition < widths.getOrDefault(topic, 0)) {
            return;
        }
        int width = cluster.partitionsOf(List.of(topic)).size();
        widths.put(topic, width == 0 ? create(topic) : width);
        if (partition >= widths.getOrDefault(topic, 0)) {
            throw KafkaErrors.NO_TOPIC.error("The topic %s has no partition %d.", topic, partition);
        }
        room.fit(cluster.largestBatchOf(topic));
    }

    /** A broker that is set to do so creates a topic when a producer asks for it. */
    private int create(String topic) {
        try (KafkaProducer<byte[], byte[]> asker = cluster.client()
                .newProducer(Map.of(), Map.of(ProducerConfig.MAX_BLOCK_MS_CONFIG, TOPIC_CREATION_MILLIS))) {
            return asker.partitionsFor(topic).size();
        } catch (TimeoutException e) {
            int width = cluster.partitionsOf(List.of(topic)).size();
            if (width == 0) {
                throw cluster.noTopic(topic);
            }
            return width;
        }
    }

    private void noteAnswer(@Nullable RecordMetadata place, @Nullable Exception refusal) {
        if (refusal != null) {
            failure.compareAndSet(null, refusal);
        }
        ended.incrementAndGet();
    }

    private void watch() {
        Outage outage = new Outage(cluster.client().servers());
        try {
            while (true) {
                long before = ended.get();
                boolean wasWaiting = begun.get() > before;
                Thread.sleep(Outage.PATIENCE);
                if (wasWaiting && ended.get() == before) {
                    if (hasAllTopics() && ended.get() == before) {
                        outage.goesOn();
                    }
                } else {
                    outage.isOver();
                }
            }
        } catch (InterruptedException | CancellationException closed) {
            // The producer is gone.
        }
    }

    /** If one has been deleted, ends the producer's wait for it. */
    private boolean hasAllTopics() {
        List<String> gone = new ArrayList<>(widths.keySet());
        try {
            cluster.partitionsOf(List.copyOf(gone)).forEach(partition -> gone.remove(partition.topic()));
        } catch (MullionException unknown) {
            return true; // The producer has its own time to give up.
        }
        if (!gone.isEmpty()) {
            deletedTopic = gone.getFirst();
            KafkaErrors.closing(() -> producer.close(Duration.ZERO));
        }
        return gone.isEmpty();
    }

    /** Given a moment, the producer aborts an open transaction, which would hold up the topic's readers. */
    @Override
    public void close() {
        watcher.interrupt();
        KafkaErrors.closing(() -> producer.close(TO_CLOSE));
    }
}

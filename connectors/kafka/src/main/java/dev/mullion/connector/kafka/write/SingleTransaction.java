package dev.mullion.connector.kafka.write;

import dev.mullion.columns.vector.Batch;
import dev.mullion.connector.kafka.client.Cluster;
import dev.mullion.connector.kafka.client.Messages;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.sink.WriteId;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Sends all of a write as one transaction, unless the {@link Ledger} has its number. It keeps no message, since its writer
 * can give them again, so a write may be of any size.
 */
final class SingleTransaction implements Outbox {
    /**
     * Kafka aborts a transaction that takes longer, and the producer's own minute is too short for a backlog. A broker
     * refuses more than its {@code transaction.max.timeout.ms}, which is usually the first of these, and tells it only to admins.
     */
    private static final List<Duration> TIMEOUTS =
            List.of(Duration.ofMinutes(15), Duration.ofMinutes(5), Duration.ofMinutes(1));

    private final Cluster cluster;
    private final WriteId write;
    private final String id;
    private final Ledger ledger;
    private Sender sender;
    private boolean hasAsked;

    /** The topic of the first message, while a transaction is open. */
    private @Nullable String home;

    SingleTransaction(Cluster cluster, String idPrefix, WriteId write) {
        this.cluster = cluster;
        this.write = write;
        id = idPrefix + "-" + write.writer();
        ledger = new Ledger(cluster, id);
        sender = newSender(cluster, id, TIMEOUTS.getFirst());
    }

    private static Sender newSender(Cluster cluster, String id, Duration timeout) {
        return new Sender(
                cluster,
                true,
                Map.of(
                        ProducerConfig.TRANSACTIONAL_ID_CONFIG,
                        id,
                        ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,
                        String.valueOf(timeout.toMillis())));
    }

    private void connect(List<Duration> shorter) {
        try {
            sender.call(KafkaProducer::initTransactions);
        } catch (KafkaException e) {
            if (shorter.isEmpty() || !String.valueOf(e.getMessage()).contains("transaction.max.timeout.ms")) {
                throw e;
            }
            sender.close();
            sender = newSender(cluster, id, shorter.getFirst());
            connect(shorter.subList(1, shorter.size()));
        }
    }

    @Override
    public void send(Batch messages) {
        List<ProducerRecord<byte[], byte[]>> records = Messages.fromBatch(messages);
        if (!hasAsked) {
            hasAsked = true;
            // This ends what an earlier run left open, so the ledger's answer is final.
            connect(TIMEOUTS.subList(1, TIMEOUTS.size()));
            long last = ledger.tokens().mapToLong(Long::parseLong).max().orElse(WriteId.NONE);
            if (!write.isCommitted(last, "Kafka at " + cluster.client().servers())) {
                sender.call(KafkaProducer::beginTransaction);
                home = records.getFirst().topic();
            }
        }
        if (home != null) {
            sender.send(records);
        }
    }

    @Override
    public void flush() {
        sender.flush();
    }

    @Override
    public void end() {
        if (home != null) {
            flush();
            ledger.commit(sender, home, String.valueOf(write.number()));
        }
    }

    @Override
    public long nextTimer() {
        return Clock.NEVER;
    }

    @Override
    public void onTime() {}

    @Override
    public void close() {
        sender.close();
    }
}

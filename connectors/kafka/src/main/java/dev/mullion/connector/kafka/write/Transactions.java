package dev.mullion.connector.kafka.write;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Notices;
import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.connector.kafka.client.Cluster;
import dev.mullion.connector.kafka.client.KafkaErrors;
import dev.mullion.connector.kafka.client.Messages;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.StateWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidPidMappingException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.apache.kafka.common.errors.TransactionAbortedException;
import org.jspecify.annotations.Nullable;

/**
 * Sends messages exactly once: those between two checkpoints are one transaction. Kafka cannot be relied on to keep an
 * open transaction, since it aborts one that is old or whose producer starts again. So the messages are kept, in the
 * checkpoint too, until they are committed. After any mishap a new producer shuts out the old one, and sends them again
 * unless the {@link Ledger} has their token.
 *
 * <p>A producer has one transaction at a time, so messages wait from a snapshot until its commit. If the next snapshot
 * comes first, they join the open transaction, which is then committed with that one.
 */
final class Transactions implements Outbox {
    /** The client property that decides about a transaction of which Kafka has no record any more. */
    static final String IN_DOUBT = "transaction.in.doubt";

    private static final Condition UNKNOWN_OUTCOME = new Condition("KAFKA_TRANSACTION_IN_DOUBT", "40003");
    private static final Condition OVERTAKEN = new Condition("KAFKA_TRANSACTION_OVERTAKEN", "40000");

    private static final String STATE_VERSION = "1";
    private static final long MOST_BYTES = 32 << 20;
    private static final int MOST_ATTEMPTS = 5;
    private static final long NOT_PREPARED = Long.MAX_VALUE;
    private static final int GROUP_COLUMN = 4;

    /** Half of Kafka's usual {@code transaction.timeout.ms}. */
    private static final long LONGEST_MILLIS = 30_000;

    /** Far below the week for which Kafka usually keeps the ledger. */
    private static final Duration LEDGER_LIFE = Duration.ofMinutes(10);

    /** The failures that end a transaction through no fault of its messages. */
    private static final List<Class<? extends KafkaException>> MISHAPS = List.of(
            RetriableException.class,
            ProducerFencedException.class,
            InvalidProducerEpochException.class,
            InvalidPidMappingException.class,
            InvalidTxnStateException.class,
            OutOfOrderSequenceException.class,
            TransactionAbortableException.class,
            TransactionAbortedException.class);

    private final Cluster cluster;
    private final OperatorContext context;
    private final int keyGroup;
    private final String id;
    private final Ledger ledger;
    private final long mostBytes;
    private @Nullable Sender sender;

    /** Where the ledger is kept, or empty before the first message. */
    private String topic = "";

    private String committedToken = Ledger.newToken();
    private String openToken = "";
    private final List<Batch> uncommitted = new ArrayList<>();

    /** Whether a commit of those messages may have reached Kafka. */
    private boolean mayBeCommitted;

    /** The checkpoint that they wait for, and the messages that came after it. */
    private long preparedFor = NOT_PREPARED;

    private final List<Batch> waiting = new ArrayList<>();
    private long uncommittedBytes;
    private long deadline = Clock.NEVER;
    private Instant ledgerWritten = Instant.MIN;

    /** Each instance of a sink has an id of its own, which comes from its first key group. */
    Transactions(Cluster cluster, OperatorContext context, String sinkId, int keyGroup) {
        this.cluster = cluster;
        this.context = context;
        this.keyGroup = keyGroup;
        id = keyGroup == 0 ? sinkId : sinkId + "-g" + keyGroup;
        ledger = new Ledger(cluster, id);
        mostBytes = Math.min(MOST_BYTES, context.settings().memoryLimit() / 8);
    }

    int keyGroup() {
        return keyGroup;
    }

    @Override
    public void send(Batch messages) {
        if (preparedFor != NOT_PREPARED) {
            waiting.add(messages);
            return;
        }
        List<ProducerRecord<byte[], byte[]>> records = Messages.fromBatch(messages);
        if (uncommitted.isEmpty()) {
            refreshLedger(records.getFirst().topic());
            openToken = Ledger.newToken();
            deadline = context.clock().millis() + LONGEST_MILLIS;
        }
        attempt(current -> {
            if (uncommitted.isEmpty()) {
                current.call(KafkaProducer::beginTransaction);
            }
            current.send(records);
        });
        uncommitted.add(messages);
        uncommittedBytes += BatchSizes.flat(messages);
        if (uncommittedBytes >= mostBytes) {
            context.requestCheckpoint();
        }
    }

    /** The ledger must name the transaction before, since an empty one would not show that this one was aborted. */
    private void refreshLedger(String firstTopic) {
        if (ledgerWritten.isBefore(Instant.now().minus(LEDGER_LIFE))) {
            String home = topic.isEmpty() ? firstTopic : topic;
            attempt(current -> {
                current.call(KafkaProducer::beginTransaction);
                ledger.commit(current, home, committedToken);
            });
            topic = home;
            ledgerWritten = Instant.now();
        }
    }

    /** A message that Kafka refuses must not get into a checkpoint, where it would fail every start. */
    @Override
    public void flush() {
        if (!uncommitted.isEmpty()) {
            attempt(Sender::flush);
        }
    }

    @Override
    public long nextTimer() {
        return deadline;
    }

    @Override
    public void onTime() {
        deadline = Clock.NEVER;
        context.requestCheckpoint();
    }

    void commit(long checkpoint) {
        if (preparedFor <= checkpoint) {
            mayBeCommitted = true;
            attempt(this::commitWith);
            sendWaiting();
        }
    }

    private void sendWaiting() {
        preparedFor = NOT_PREPARED;
        waiting.forEach(this::send);
        waiting.clear();
    }

    /** Aborts what an earlier run left open, and commits what the restored checkpoint holds. */
    void recover() {
        mayBeCommitted = !uncommitted.isEmpty();
        attempt(this::commitWith);
    }

    private void commitWith(Sender current) {
        if (!uncommitted.isEmpty()) {
            current.flush();
            ledger.commit(current, topic, openToken);
            ledgerWritten = Instant.now();
            noteCommitted();
        }
    }

    private void noteCommitted() {
        committedToken = openToken;
        uncommitted.clear();
        uncommittedBytes = 0;
        mayBeCommitted = false;
        deadline = Clock.NEVER;
    }

    /** Takes a step with a producer that has been sent all the uncommitted messages. */
    private void attempt(Consumer<Sender> step) {
        for (int attempt = 1; ; attempt++) {
            try {
                step.accept(sender == null ? connect() : sender);
                return;
            } catch (KafkaException | IllegalStateException e) {
                // A producer that has failed on its own thread answers some calls with the latter.
                boolean isMishap = KafkaErrors.chain(e).stream()
                        .anyMatch(cause -> MISHAPS.stream().anyMatch(kind -> kind.isInstance(cause)));
                if (!isMishap || attempt == MOST_ATTEMPTS) {
                    throw e;
                }
                Notices.tell(
                        "%s Starting it again.",
                        cluster.client().failure("finish a transaction", e).getMessage());
                disconnect();
            }
        }
    }

    private Sender connect() {
        Sender fresh = new Sender(cluster, true, Map.of(ProducerConfig.TRANSACTIONAL_ID_CONFIG, id));
        sender = fresh;
        // From here on, no earlier producer of this id can commit.
        fresh.call(KafkaProducer::initTransactions);
        if (!topic.isEmpty() && wasCommitted()) {
            noteCommitted();
        }
        if (!uncommitted.isEmpty()) {
            fresh.call(KafkaProducer::beginTransaction);
            uncommitted.forEach(messages -> fresh.send(Messages.fromBatch(messages)));
        }
        return fresh;
    }

    private boolean wasCommitted() {
        String last = ledger.lastToken(topic).orElse(null);
        if (last == null) {
            return mayBeCommitted && isSaidToBeCommitted();
        }
        if (!last.equals(committedToken) && !(mayBeCommitted && last.equals(openToken))) {
            throw OVERTAKEN
                    .error("The topic %s has output of this job that its checkpoint does not know of.", topic)
                    .hint("A copy of the job has run, or the checkpoint is an old one. To go on all the same, and write"
                            + " some messages twice, delete the consumer group " + id + ".");
        }
        return !last.equals(committedToken);
    }

    private boolean isSaidToBeCommitted() {
        return switch (Objects.requireNonNullElse(cluster.client().get(IN_DOUBT), "")) {
            case "skip" -> true;
            case "resend" -> false;
            default ->
                throw UNKNOWN_OUTCOME
                        .error(
                                "Kafka no longer knows whether the job's last messages to %s, %d of them, were committed:"
                                        + " the consumer group %s has expired or was deleted.",
                                topic,
                                uncommitted.stream().mapToLong(Batch::size).sum(),
                                id)
                        .hint("Look at the topic's end, and set the Kafka property " + IN_DOUBT
                                + " to resend or skip.");
        };
    }

    /**
     * Writes a row with the version, the ledger's topic, the two tokens and, unless it is 0, the key group. The
     * uncommitted messages follow.
     */
    void snapshot(StateWriter state) {
        if (!waiting.isEmpty()) {
            openToken = Ledger.newToken(); // The token of the snapshot before stands for fewer messages.
            sendWaiting();
            flush();
        }
        if (!uncommitted.isEmpty()) {
            preparedFor = Math.min(preparedFor, context.checkpoint());
        }
        Stream<Vector> texts = Stream.of(STATE_VERSION, topic, committedToken, openToken, String.valueOf(keyGroup))
                .limit(keyGroup == 0 ? GROUP_COLUMN : GROUP_COLUMN + 1)
                .map(text -> Values.constant(ScalarType.STRING, text, 1));
        state.write(keyGroup, new Batch(1, texts.toArray(Vector[]::new)));
        uncommitted.forEach(messages -> state.write(keyGroup, messages));
    }

    /** Reads the first row of a snapshot. */
    static int keyGroupOf(Batch row) {
        return row.width() > GROUP_COLUMN
                ? Integer.parseInt(String.valueOf(Values.get(row.column(GROUP_COLUMN), 0, ScalarType.STRING)))
                : 0;
    }

    void restore(Batch state) {
        if (state.width() == Messages.WIDTH) {
            Object unused = Messages.fromBatch(state); // Rows that are no messages are refused now, as damage.
            uncommitted.add(state);
            return;
        }
        List<String> texts = Arrays.stream(state.columns())
                .map(column -> String.valueOf(Values.get(column, 0, ScalarType.STRING)))
                .toList();
        if (!texts.getFirst().equals(STATE_VERSION)) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "The checkpoint has a Kafka sink's state in version %s, not %s.", texts.getFirst(), STATE_VERSION);
        }
        topic = texts.get(1);
        committedToken = texts.get(2);
        openToken = texts.get(3);
    }

    private void disconnect() {
        if (sender != null) {
            sender.close();
            sender = null;
        }
    }

    @Override
    public void close() {
        disconnect();
    }
}

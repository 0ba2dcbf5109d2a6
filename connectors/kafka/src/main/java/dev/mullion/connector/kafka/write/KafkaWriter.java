package dev.mullion.connector.kafka.write;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Batch;
import dev.mullion.connector.kafka.client.ClientSettings;
import dev.mullion.connector.kafka.client.Cluster;
import dev.mullion.connector.kafka.client.Messages;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.operator.TransactionalOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** The last step of every write to Kafka. It takes {@link Messages}, and keeps their order. */
public final class KafkaWriter implements TransactionalOperator {
    private final ClientSettings client;
    private final Cluster cluster;
    private final Outbox outbox;
    private final @Nullable Transactions transactions;
    private final IntFunction<Transactions> newTransactions;

    /** Those of the earlier instances whose state is being restored, in that order. */
    private final List<Transactions> restored = new ArrayList<>();

    /** A job that is endless or has checkpoints waits for Kafka however long it is down. */
    public KafkaWriter(Writing writing, OperatorContext context, boolean isEndless) {
        String durableId = context.durableId();
        boolean waitsForEver = isEndless || durableId != null || writing.once() != null;
        client = writing.client();
        cluster = new Cluster(client, waitsForEver);
        newTransactions = group -> new Transactions(cluster, context, writing.idPrefix() + "-" + durableId, group);
        try {
            transactions =
                    durableId != null && writing.exactlyOnce() ? newTransactions.apply(context.firstKeyGroup()) : null;
            if (transactions != null) {
                outbox = transactions;
            } else if (writing.once() != null) {
                outbox = new SingleTransaction(cluster, writing.idPrefix(), writing.once());
            } else {
                outbox = new PlainOutbox(new Sender(cluster, waitsForEver, Map.of()), context.clock());
            }
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    static OperatorFactory factory(Writing writing, boolean isEndless) {
        return context -> new KafkaWriter(writing, context, isEndless);
    }

    @Override
    public void push(int input, Batch batch) {
        explaining(() -> outbox.send(batch));
    }

    @Override
    public long nextTimer() {
        return outbox.nextTimer();
    }

    @Override
    public void onTime(long now) {
        explaining(outbox::onTime);
    }

    @Override
    public void endOfInput(int input) {
        explaining(outbox::end);
    }

    @Override
    public void stop() {
        explaining(outbox::flush);
    }

    @Override
    public @Nullable Batch poll() {
        return null;
    }

    @Override
    public void snapshot(StateWriter state) {
        explaining(outbox::flush);
        if (transactions != null) {
            explaining(() -> transactions.snapshot(state));
        }
    }

    @Override
    public void restore(Batch state) {
        if (transactions != null) {
            if (state.width() != Messages.WIDTH) {
                int group = Transactions.keyGroupOf(state);
                restored.add(group == transactions.keyGroup() ? transactions : newTransactions.apply(group));
            }
            restored.getLast().restore(state);
        } else if (state.width() == Messages.WIDTH) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("The checkpoint holds a Kafka transaction, but the sink is no longer exactly-once.")
                    .hint("Run the job as it was, and stop it cleanly before this change.");
        }
    }

    @Override
    public void recover() {
        if (transactions != null) {
            restored.remove(transactions);
            for (Transactions retired : restored) {
                try (retired) {
                    explaining(retired::recover);
                }
            }
            restored.clear();
            explaining(transactions::recover);
        }
    }

    @Override
    public void commit(long checkpoint) {
        if (transactions != null) {
            explaining(() -> transactions.commit(checkpoint));
        }
    }

    private void explaining(Runnable work) {
        try {
            work.run();
        } catch (KafkaException e) {
            throw client.failure("write to Kafka", e);
        }
    }

    @Override
    public void close() {
        try (cluster) {
            outbox.close();
        }
    }
}

package dev.mullion.connector.kafka.read;

import dev.mullion.columns.error.Notices;
import dev.mullion.connector.kafka.client.ClientSettings;
import dev.mullion.connector.kafka.client.Cluster;
import dev.mullion.engine.source.SourceOutput;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.jspecify.annotations.Nullable;

/**
 * Shows a stream's progress as the offsets of its consumer group, if it has one: those of each checkpoint or, without
 * checkpoints and if {@code enable.auto.commit} is true, those of the rows that the job has dealt with. A job never
 * depends on them once it has started, so a failure is only reported.
 */
final class GroupOffsets implements AutoCloseable {
    /** The property by which Flink's users turn this off. */
    private static final String ON_CHECKPOINT = "commit.offsets.on.checkpoint";

    private static final Duration LAST_WAIT = Duration.ofSeconds(5);

    private final Cluster cluster;
    private final String group;
    private final boolean followsRows;
    private @Nullable Map<String, Long> unsent;
    private @Nullable Map<String, Long> latest;
    private boolean isSending;
    private CompletableFuture<?> lastSent = CompletableFuture.completedFuture(true);
    private boolean isClosed;
    private boolean hasComplained;

    GroupOffsets(Cluster cluster, SourceOutput output) {
        this.cluster = cluster;
        ClientSettings client = cluster.client();
        group = Objects.requireNonNullElse(client.get(ConsumerConfig.GROUP_ID_CONFIG), "");
        followsRows = !group.isEmpty()
                && !output.isCheckpointed()
                && Boolean.parseBoolean(client.get(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG));
        if (!group.isEmpty() && !"false".equalsIgnoreCase(client.get(ON_CHECKPOINT))) {
            output.onCheckpoint(this::offer);
        }
    }

    void noteEmitted(Map<String, Long> mark) {
        if (followsRows) {
            offer(mark);
        }
    }

    private void offer(Map<String, Long> mark) {
        if (mark.isEmpty() || queue(mark)) {
            return;
        }
        // A job's last checkpoint comes after its sources have ended.
        try (Cluster another = new Cluster(cluster.client(), false)) {
            await(send(another, mark));
        }
    }

    private synchronized boolean queue(Map<String, Long> mark) {
        latest = mark;
        unsent = mark;
        sendNext();
        return !isClosed;
    }

    /** One at a time, so that an older mark cannot overtake a newer one. */
    private synchronized void sendNext() {
        Map<String, Long> mark = unsent;
        if (mark != null && !isSending && !isClosed) {
            isSending = true;
            unsent = null;
            lastSent = send(cluster, mark);
            CompletableFuture<?> unused = lastSent.whenComplete((done, failure) -> sent(failure));
        }
    }

    private synchronized void sent(@Nullable Throwable failure) {
        isSending = false;
        if (failure != null && !isClosed) {
            complain(failure);
        }
        sendNext();
    }

    private CompletableFuture<Void> send(Cluster through, Map<String, Long> mark) {
        return through.commit(group, Marks.offsets(mark, Marks.NEXT));
    }

    private void await(CompletableFuture<?> sending) {
        try {
            sending.orTimeout(LAST_WAIT.toMillis(), TimeUnit.MILLISECONDS).join();
        } catch (CompletionException e) {
            complain(e);
        }
    }

    private synchronized void complain(Throwable failure) {
        if (!hasComplained) {
            Notices.tell(
                    "%s",
                    cluster.client()
                            .failure("set the offsets of the group " + group, failure)
                            .getMessage());
        }
        hasComplained = true;
    }

    @Override
    public void close() {
        Map<String, Long> last;
        CompletableFuture<?> earlier;
        synchronized (this) {
            isClosed = true;
            earlier = lastSent;
            last = followsRows ? latest : null;
        }
        if (last != null) {
            await(earlier.handle((done, failure) -> last).thenCompose(mark -> send(cluster, mark)));
        }
    }
}

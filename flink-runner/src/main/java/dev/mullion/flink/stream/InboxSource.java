package dev.mullion.flink.stream;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.ObjectVector;
import dev.mullion.flink.wire.RoutedBatch;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Flink's source for each of ours. It has no state, and only paces the stage that is chained to it: its one record, given
 * again whenever the task may take an event, is the {@link Inbox}. The stage runs our source, and keeps its position.
 */
final class InboxSource implements Source<RoutedBatch, SourceSplit, String> {
    private static final long serialVersionUID = 1;

    static Inbox inboxOf(RoutedBatch record) {
        return (Inbox) requireNonNull(((ObjectVector) record.batch().column(0)).values()[0]);
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SourceReader<RoutedBatch, SourceSplit> createReader(SourceReaderContext context) {
        return new Reader();
    }

    @Override
    public SplitEnumerator<SourceSplit, String> createEnumerator(SplitEnumeratorContext<SourceSplit> context) {
        return new NoSplits();
    }

    @Override
    public SplitEnumerator<SourceSplit, String> restoreEnumerator(
            SplitEnumeratorContext<SourceSplit> context, String none) {
        return new NoSplits();
    }

    @Override
    public SimpleVersionedSerializer<SourceSplit> getSplitSerializer() {
        return new NoBytes<>(() -> "");
    }

    @Override
    public SimpleVersionedSerializer<String> getEnumeratorCheckpointSerializer() {
        return new NoBytes<>("");
    }

    private static final class Reader implements SourceReader<RoutedBatch, SourceSplit> {
        private final Inbox inbox = new Inbox();
        private final RoutedBatch record =
                new RoutedBatch(0, 0, 0, new Batch(1, new ObjectVector(1, new Object[] {inbox})));

        /** An empty event shows the stage its inbox. */
        @Override
        public void start() {
            inbox.put(() -> {});
        }

        @Override
        public InputStatus pollNext(ReaderOutput<RoutedBatch> output) {
            if (inbox.hasEvent()) {
                output.collect(record);
                return InputStatus.MORE_AVAILABLE;
            }
            return inbox.isClosed() ? InputStatus.END_OF_INPUT : InputStatus.NOTHING_AVAILABLE;
        }

        @Override
        public CompletableFuture<Void> isAvailable() {
            return inbox.arrival();
        }

        @Override
        public List<SourceSplit> snapshotState(long checkpoint) {
            return List.of();
        }

        @Override
        public void addSplits(List<SourceSplit> splits) {}

        @Override
        public void notifyNoMoreSplits() {}

        @Override
        public void close() {}
    }

    private static final class NoSplits implements SplitEnumerator<SourceSplit, String> {
        @Override
        public void start() {}

        @Override
        public void handleSplitRequest(int subtask, @Nullable String host) {}

        @Override
        public void addSplitsBack(List<SourceSplit> splits, int subtask) {}

        @Override
        public void addReader(int subtask) {}

        @Override
        public String snapshotState(long checkpoint) {
            return "";
        }

        @Override
        public void close() {}
    }

    private record NoBytes<T>(T value) implements SimpleVersionedSerializer<T> {
        @Override
        public int getVersion() {
            return 1;
        }

        @Override
        public byte[] serialize(T same) {
            return new byte[0];
        }

        @Override
        public T deserialize(int version, byte[] none) {
            return value;
        }
    }
}

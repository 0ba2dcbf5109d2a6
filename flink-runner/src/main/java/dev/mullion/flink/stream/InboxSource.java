package dev.mullion.flink.stream;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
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
 * Flink's source for each of ours. It has no state, and only paces the stage that is chained to it, which runs our source
 * and keeps its position. Its one record is a list, into which the stage puts {@link Inbox#arrival}, and it is given again
 * whenever the task may take an event. The two have different class loaders, so they share only the JDK's types.
 */
final class InboxSource implements Source<List<Supplier<CompletableFuture<Boolean>>>, SourceSplit, String> {
    /** The record never leaves its task, so it is not serialized. */
    @SuppressWarnings("unchecked")
    static final TypeInformation<List<Supplier<CompletableFuture<Boolean>>>> TYPE =
            (TypeInformation<List<Supplier<CompletableFuture<Boolean>>>>) (Object) Types.LIST(Types.VOID);

    private static final long serialVersionUID = 1;

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SourceReader<List<Supplier<CompletableFuture<Boolean>>>, SourceSplit> createReader(
            SourceReaderContext context) {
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

    private static final class Reader implements SourceReader<List<Supplier<CompletableFuture<Boolean>>>, SourceSplit> {
        private final List<Supplier<CompletableFuture<Boolean>>> inbox = new ArrayList<>();

        @Override
        public void start() {}

        @Override
        public InputStatus pollNext(ReaderOutput<List<Supplier<CompletableFuture<Boolean>>>> output) {
            CompletableFuture<Boolean> arrival = arrival();
            if (!arrival.isDone()) {
                return InputStatus.NOTHING_AVAILABLE;
            }
            if (!arrival.join()) {
                return InputStatus.END_OF_INPUT;
            }
            output.collect(inbox);
            return InputStatus.MORE_AVAILABLE;
        }

        @Override
        public CompletableFuture<Void> isAvailable() {
            return arrival().thenAccept(hasEvent -> {});
        }

        private CompletableFuture<Boolean> arrival() {
            return inbox.isEmpty()
                    ? CompletableFuture.completedFuture(true)
                    : inbox.getFirst().get();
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

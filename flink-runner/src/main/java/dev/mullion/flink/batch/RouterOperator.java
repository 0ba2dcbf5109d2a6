package dev.mullion.flink.batch;

import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.engine.batch.Share;
import dev.mullion.engine.batch.Shares;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.engine.spill.Scatter;
import dev.mullion.flink.wire.RoutedBatch;
import java.util.List;
import org.apache.flink.streaming.api.operators.BoundedMultiInput;
import org.apache.flink.streaming.api.operators.InputSelectable;
import org.apache.flink.streaming.api.operators.InputSelection;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Splits the rows of one subtask for a hash or range exchange. The ranges, the parts and the hot keys follow from the rows
 * of all subtasks, so it first reads each one's {@link Census}, and then the rows that Flink has kept.
 */
@SuppressWarnings("serial")
final class RouterOperator extends SubtaskOperator
        implements TwoInputStreamOperator<byte[], byte[], byte[]>, InputSelectable, BoundedMultiInput {
    private final int stage;
    private final Stage.Shuffled outlet;
    private final List<Census> censuses;
    private boolean hasCounted;

    /** Null if the rows are too few to be split. */
    private @Nullable Splitting splitting;

    RouterOperator(
            StreamOperatorParameters<byte[]> parameters,
            int stage,
            Stage.Shuffled outlet,
            Settings settings,
            int readers) {
        super(parameters, settings, readers);
        this.stage = stage;
        this.outlet = outlet;
        censuses = outlet.step().exchanges().stream()
                .map(exchange -> new Census(exchange, 0))
                .toList();
    }

    @Override
    public InputSelection nextSelection() {
        return hasCounted ? InputSelection.SECOND : InputSelection.FIRST;
    }

    @Override
    public void processElement1(StreamRecord<byte[]> record) {
        RoutedBatch census = RoutedBatch.fromBytes(record.getValue());
        censuses.get(census.input()).merge(census.batch());
        countReceived(0);
    }

    @Override
    public void processElement2(StreamRecord<byte[]> record) {
        guard(() -> {
            RoutedBatch routed = RoutedBatch.fromBytes(record.getValue());
            countReceived(routed.batch().size());
            if (splitting == null) {
                send(record.getValue());
                countSent(routed.batch().size(), 1);
            } else {
                splitting.add((int) routed.origin(), routed.batch());
            }
        });
    }

    @Override
    public void endInput(int input) {
        if (input == 1) {
            hasCounted = true;
            boolean areMany = Shares.areWorthSplitting(
                    censuses.stream().mapToLong(Census::rows).sum());
            splitting = areMany ? new Splitting() : null;
            sendParts(stage, splitting == null ? new Batch(1) : splitting.parts());
        } else if (splitting != null) {
            guard(splitting::flush);
        }
    }

    private final class Splitting {
        final List<Share> shares = Shares.of(
                censuses.stream().map(Census::bucketRows).toList(),
                censuses.getFirst().parts(),
                outlet.step().join(),
                settings);

        private final Scatter.Partitioner partitioner =
                censuses.get(outlet.side()).partitioner();
        private BatchStore store = memory.newStore();
        private Scatter scatter = newScatter();
        private int origin;

        Batch parts() {
            boolean[] areRepeats = new boolean[shares.size()];
            for (int part = 0; part < areRepeats.length; part++) {
                areRepeats[part] = shares.get(part).kind() == Share.Kind.REPEATS;
            }
            return new Batch(areRepeats.length, new BooleanVector(areRepeats.length, areRepeats, null));
        }

        void add(int part, Batch batch) {
            if (part != origin) {
                flush();
                origin = part;
            }
            scatter.add(batch);
        }

        /** Sends the rows of one origin. A receiver reads them by bucket first, as a local run does. */
        void flush() {
            scatter.flush();
            for (int target = 0; target < shares.size(); target++) {
                Share share = shares.get(target);
                for (int bucket = share.from(); bucket < share.to() && share.takes(outlet.side(), origin); bucket++) {
                    BatchReader rows = share.choose(
                            scatter.bucket(bucket).read(),
                            outlet.side(),
                            outlet.step().join());
                    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                        sendRows(new RoutedBatch(stage, target, (long) bucket << Integer.SIZE | origin, batch));
                    }
                }
            }
            store.close();
            store = memory.newStore();
            scatter = newScatter();
        }

        private Scatter newScatter() {
            return new Scatter(memory, store, KeyGroups.COUNT, partitioner);
        }
    }
}

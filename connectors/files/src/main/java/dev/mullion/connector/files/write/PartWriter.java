package dev.mullion.connector.files.write;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.connector.files.location.Location;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.operator.TransactionalOperator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows into parts, and decides when they become visible: with the first checkpoint after they have rolled, and
 * without checkpoints as they roll in an endless job, or else at its end.
 */
final class PartWriter implements TransactionalOperator {
    private final PartFiles parts;
    private final Rolling rolling;
    private final boolean isCheckpointed;
    private final boolean rollsByTime;
    private final Clock clock;
    private final boolean takesLines;
    private final OperatorContext context;

    /** How many parts had ended at each checkpoint that is not known to be complete. */
    private final NavigableMap<Long, Long> ended = new TreeMap<>();

    private long partStart;
    private long lastWrite;

    private PartWriter(Location folder, Encoding encoding, Rolling rolling, boolean endless, OperatorContext context) {
        String owner = context.durableId();
        this.rolling = rolling;
        isCheckpointed = owner != null;
        rollsByTime = endless || isCheckpointed;
        clock = context.clock();
        this.context = context;
        parts = new PartFiles(folder, context.settings(), encoding, owner, context.firstKeyGroup());
        takesLines = encoding instanceof LineEncoding;
    }

    static OperatorFactory factory(Location folder, Encoding encoding, Rolling rolling, boolean endless) {
        return context -> new PartWriter(folder, encoding, rolling, endless, context);
    }

    @Override
    public void push(int input, Batch batch) {
        lastWrite = clock.millis();
        for (int from = 0, to; from < batch.size(); from = to) {
            to = takesLines ? endOfPart((BytesVector) batch.column(0).flatten(), from) : batch.size();
            partStart = parts.partBytes() == 0 ? lastWrite : partStart;
            parts.write(batch.slice(from, to - from));
            if (parts.partBytes() >= rolling.bytes()) {
                roll();
            }
        }
    }

    /** The row after the line that fills the open part, or after the last. */
    private int endOfPart(BytesVector lines, int from) {
        long room = rolling.bytes() - parts.partBytes();
        int to = from + 1;
        while (to < lines.size() && lines.offsets()[to] - lines.offsets()[from] < room) {
            to++;
        }
        return to;
    }

    @Override
    public long nextTimer() {
        return rollsByTime && parts.partBytes() > 0
                ? Math.min(partStart + rolling.ageMillis(), lastWrite + rolling.quietMillis())
                : Clock.NEVER;
    }

    @Override
    public void onTime(long now) {
        roll();
    }

    @Override
    public void endOfInput(int input) {
        stop();
    }

    @Override
    public void stop() {
        roll();
        if (!isCheckpointed) {
            parts.publish(parts.ended());
        }
    }

    @Override
    public @Nullable Batch poll() {
        return null;
    }

    /** The state is the path and length of each part that is not visible yet. */
    @Override
    public void snapshot(StateWriter state) {
        if (isCheckpointed) {
            if (rolling.atCheckpoints()) {
                roll();
            }
            Map<String, Long> lengths = parts.persist();
            ended.put(context.checkpoint(), parts.ended());
            state.write(
                    context.firstKeyGroup(),
                    new Batch(
                            lengths.size(),
                            Values.toVector(ScalarType.STRING, List.copyOf(lengths.keySet())),
                            Values.toVector(ScalarType.BIGINT, List.copyOf(lengths.values()))));
        }
    }

    @Override
    public void restore(Batch state) {
        new StateForm(List.of()).andOwn(ScalarType.STRING, ScalarType.BIGINT).check(state);
        long[] lengths = state.longs(1);
        for (int row = 0; row < state.size(); row++) {
            String path = (String) requireNonNull(Values.get(state.column(0), row, ScalarType.STRING));
            StateForm.require(path.indexOf('\0') < 0 && lengths[row] >= 0, "a part has no path or no length");
            parts.recover(path, lengths[row]);
        }
    }

    @Override
    public void recover() {
        parts.discardLeftovers(context::hasKeyGroup);
    }

    @Override
    public void commit(long checkpoint) {
        Map<Long, Long> covered = ended.headMap(checkpoint, true);
        covered.values().forEach(parts::publish);
        covered.clear();
    }

    @Override
    public void close() {
        parts.close();
    }

    private void roll() {
        parts.endPart();
        if (rollsByTime && !isCheckpointed) {
            parts.publish(parts.ended());
        }
    }
}

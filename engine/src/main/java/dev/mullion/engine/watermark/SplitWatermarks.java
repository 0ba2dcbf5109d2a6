package dev.mullion.engine.watermark;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Splits;
import dev.mullion.engine.operator.StateWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A watermark for each split of a source. The stream's is the least among the splits that are not idle, so a partition
 * that is read later than another loses no rows for that.
 */
public final class SplitWatermarks {
    private static final long LONGEST_TICK_MILLIS = 200;

    private static final class Split {
        long watermark = Operator.NO_WATERMARK;
        long lastRows;
    }

    private final OperatorContext context;
    private final boolean followsSplits;
    private final long idleMillis;
    private final Map<String, Split> splits = new HashMap<>();
    private Split current = new Split();
    private long nextTick = Clock.NEVER;

    /**
     * @param followsSplits false to take the whole input as one split
     * @param idleMillis how long a drained split holds the others back, or 0 for ever
     */
    public SplitWatermarks(OperatorContext context, boolean followsSplits, long idleMillis) {
        this.context = context;
        this.followsSplits = followsSplits;
        this.idleMillis = idleMillis;
    }

    /** Turns to the split of the batch in hand, and names it. */
    @CanIgnoreReturnValue
    public String turnToBatch() {
        String name = source().current();
        current = split(name);
        if (idleMillis > 0 && source() != Splits.ONE) {
            current.lastRows = readingMillis();
            nextTick = Math.min(nextTick, tickAfter(context.clock().millis()));
        }
        return name;
    }

    public Set<String> names() {
        return source().names();
    }

    /** Whether the stream is idle. Splits with rows waiting keep it from that, however long those take to come. */
    public boolean isIdle(boolean hasBeenQuiet) {
        Splits source = source();
        return hasBeenQuiet && (source == Splits.ONE || source.drained().containsAll(source.names()));
    }

    /** Turns to a split that has no rows in hand. */
    public void turnTo(String name) {
        current = split(name);
    }

    /** The watermark of the split that was turned to. */
    public long own() {
        return current.watermark;
    }

    public void raise(long watermark) {
        current.watermark = Math.max(current.watermark, watermark);
    }

    /** How far the other splits let the stream's watermark go. */
    public long allowed() {
        return least(current);
    }

    /** When splits may next have become idle. */
    public long nextTimer() {
        return nextTick;
    }

    /** The stream's watermark while no rows are in hand. If all splits are idle, it is the highest of theirs. */
    public long onTime(long now) {
        if (idleMillis > 0 && source() != Splits.ONE) {
            nextTick = tickAfter(now);
        }
        long highest = splits.values().stream()
                .mapToLong(split -> split.watermark)
                .max()
                .orElse(Operator.NO_WATERMARK);
        return Math.min(least(null), highest);
    }

    /** Writes the stream's watermark, and then each split's name and watermark. */
    public void snapshot(long watermark, StateWriter state) {
        List<String> names = List.copyOf(splits.keySet());
        state.writeByKey(new Batch(
                names.size(),
                Values.constant(ScalarType.BIGINT, watermark, names.size()),
                Values.toVector(ScalarType.STRING, names),
                Values.toVector(
                        ScalarType.BIGINT,
                        names.stream().map(name -> split(name).watermark).toList())));
    }

    /** Gives the stream's watermark. */
    public long restore(Batch state) {
        for (int row = 0; row < state.size(); row++) {
            split((String) requireNonNull(Values.get(state.column(1), row, ScalarType.STRING))).watermark =
                    state.longs(2)[row];
        }
        return state.longs(0)[0];
    }

    private long least(@Nullable Split except) {
        Splits source = source();
        long now = idleMillis > 0 && !source.drained().isEmpty() ? readingMillis() : Long.MIN_VALUE;
        long least = Operator.FINAL_WATERMARK;
        for (String name : source.names()) {
            Split split = split(name);
            boolean isIdle = idleMillis > 0 && source.drained().contains(name) && now - split.lastRows >= idleMillis;
            if (split != except && !isIdle) {
                least = Math.min(least, split.watermark);
            }
        }
        return least;
    }

    private Split split(String name) {
        return splits.computeIfAbsent(name, unknown -> {
            Split split = new Split();
            split.lastRows = readingMillis();
            return split;
        });
    }

    private Splits source() {
        return followsSplits ? context.splits() : Splits.ONE;
    }

    /** A clock that stands while the job holds the source up, since a split cannot show its rows then. */
    private long readingMillis() {
        return context.clock().millis() - context.heldMillis();
    }

    private long tickAfter(long now) {
        return now + Math.min(idleMillis, LONGEST_TICK_MILLIS);
    }
}

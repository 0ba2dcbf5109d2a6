package dev.mullion.session.trigger;

import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.engine.operator.Operator;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.TimeShift;
import dev.mullion.planner.plan.TriggerStep;
import dev.mullion.time.Micros;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.stream.LongStream;

/**
 * The one watermark of a query with {@code withWatermark}. As in Spark, a trigger ends by moving it to what the
 * triggers before have seen, so no row is late because of a row of its own trigger or of the one before.
 */
final class TriggerWatermark {
    private static final String POLICY = "spark.sql.streaming.multipleWatermarkPolicy";
    private static final String CURRENT = "current";
    private static final String LATEST = "latest:";

    private record Stream(LongAccumulator latest, long delay) {
        long watermark() {
            long time = latest.get();
            return time == Operator.NO_WATERMARK
                    ? time
                    : TimeShift.plus(time - Math.floorMod(time, Micros.PER_MILLISECOND), -delay);
        }
    }

    private final List<Stream> streams = new ArrayList<>();
    private final boolean followsFastest;
    private long current = Operator.NO_WATERMARK;

    TriggerWatermark(Settings settings) {
        followsFastest = settings.choice(POLICY, "min", "max");
    }

    /** The node, which reports its times here. */
    Plan watch(TriggerStep.EventTime node) {
        LongAccumulator latest = new LongAccumulator(Math::max, Operator.NO_WATERMARK);
        streams.add(new Stream(latest, node.delay()));
        return new TriggerStep.EventTime(node.input(), node.time(), node.delay(), latest);
    }

    boolean isBehind() {
        return due() > current;
    }

    /** Takes the rows so far into account, and gives the result. */
    long catchUp() {
        current = Math.max(current, due());
        return current;
    }

    /** What a checkpoint keeps of it. */
    Map<String, Long> values() {
        Map<String, Long> values = new LinkedHashMap<>(Map.of(CURRENT, current));
        for (int i = 0; i < streams.size(); i++) {
            values.put(LATEST + i, streams.get(i).latest.get());
        }
        return values;
    }

    void restore(Map<String, Long> values) {
        current = values.getOrDefault(CURRENT, Operator.NO_WATERMARK);
        for (int i = 0; i < streams.size(); i++) {
            streams.get(i).latest.accumulate(values.getOrDefault(LATEST + i, Operator.NO_WATERMARK));
        }
        CheckpointErrors.whileRestoring("of this query", "its latest times give no watermark", this::due);
    }

    Optional<Instant> shown() {
        return current == Operator.NO_WATERMARK ? Optional.empty() : Optional.of(Micros.toInstant(current));
    }

    private long due() {
        LongStream each = streams.stream().mapToLong(Stream::watermark);
        return (followsFastest ? each.max() : each.min()).orElse(Operator.NO_WATERMARK);
    }
}

package dev.mullion.flink.task;

import dev.mullion.engine.job.JobProgress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.functions.RuntimeContext;

/** Carries what one operator instance has counted to the client, in Flink's accumulators. */
public final class Counters {
    private static final String UNPARSED = "unparsed values";
    private static final String EXAMPLE = "unparsed example";
    private static final Map<String, Function<JobProgress, LongAdder>> ROWS =
            Map.of("late rows", JobProgress::lateRows, "written rows", JobProgress::writtenRows);

    private final JobProgress progress = new JobProgress();
    private final RuntimeContext task;
    private final List<Count> counts = new ArrayList<>();

    /** One of ours, and the accumulator that all the operators of the task add theirs to. */
    private static final class Count {
        private final LongSupplier own;
        private final LongCounter shared;
        private long published;

        Count(LongSupplier own, LongCounter shared) {
            this.own = own;
            this.shared = shared;
        }

        void publish() {
            long now = own.getAsLong();
            shared.add(now - published);
            published = now;
        }
    }

    public Counters(RuntimeContext task) {
        this.task = task;
        ROWS.forEach((name, rows) -> counts.add(new Count(rows.apply(progress)::sum, task.getLongCounter(name))));
        counts.add(new Count(progress.unparsed()::count, task.getLongCounter(UNPARSED)));
    }

    /** Where the instance counts. */
    public JobProgress progress() {
        return progress;
    }

    /** Flink passes the counts on with its next heartbeat, and when the task ends. Only the task's thread calls this. */
    public void publish() {
        counts.forEach(Count::publish);
        if (progress.unparsed().count() > 0 && task.getAccumulator(EXAMPLE) == null) {
            ListAccumulator<String> example = new ListAccumulator<>();
            progress.unparsed().example().ifPresent(example::add);
            task.addAccumulator(EXAMPLE, example);
        }
    }

    /** In the client, turns the sums of all tasks into what they add to a progress that other jobs may count in too. */
    public static final class Reader {
        private final JobProgress progress;
        private final Map<String, Long> known = new HashMap<>();

        public Reader(JobProgress progress) {
            this.progress = progress;
        }

        public void read(Map<String, Object> accumulators) {
            ROWS.forEach((name, rows) -> rows.apply(progress).add(growth(name, accumulators)));
            if (accumulators.get(EXAMPLE) instanceof List<?> examples && !examples.isEmpty()) {
                progress.unparsed().add(growth(UNPARSED, accumulators), String.valueOf(examples.getFirst()));
            }
        }

        private long growth(String name, Map<String, Object> accumulators) {
            return accumulators.get(name) instanceof Long sum
                    ? sum - Objects.requireNonNullElse(known.put(name, sum), 0L)
                    : 0;
        }
    }
}

package dev.mullion.flink.task;

import dev.mullion.engine.job.JobProgress;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.functions.RuntimeContext;

/** Carries what one operator instance has counted to the client, in Flink's accumulators. */
public final class Counters {
    private static final String LATE = "late rows";
    private static final String UNPARSED = "unparsed values";
    private static final String EXAMPLE = "unparsed example";

    private final JobProgress progress = new JobProgress();
    private final RuntimeContext task;
    private final LongCounter late;
    private final LongCounter unparsed;
    private long publishedLate;
    private long publishedUnparsed;

    public Counters(RuntimeContext task) {
        this.task = task;
        late = task.getLongCounter(LATE);
        unparsed = task.getLongCounter(UNPARSED);
    }

    /** Where the instance counts. */
    public JobProgress progress() {
        return progress;
    }

    /** Flink passes the counts on with its next heartbeat, and when the task ends. Only the task's thread calls this. */
    public void publish() {
        long lateNow = progress.lateRows().sum();
        long unparsedNow = progress.unparsed().count();
        late.add(lateNow - publishedLate);
        unparsed.add(unparsedNow - publishedUnparsed);
        publishedLate = lateNow;
        publishedUnparsed = unparsedNow;
        if (unparsedNow > 0 && task.getAccumulator(EXAMPLE) == null) {
            ListAccumulator<String> example = new ListAccumulator<>();
            progress.unparsed().example().ifPresent(example::add);
            task.addAccumulator(EXAMPLE, example);
        }
    }

    /** In the client, turns the sums of all tasks into what they add to a progress that other jobs may count in too. */
    public static final class Reader {
        private final JobProgress progress;
        private long late;
        private long unparsed;

        public Reader(JobProgress progress) {
            this.progress = progress;
        }

        public void read(Map<String, Object> accumulators) {
            if (accumulators.get(LATE) instanceof Long sum) {
                progress.lateRows().add(sum - late);
                late = sum;
            }
            if (accumulators.get(UNPARSED) instanceof Long sum
                    && accumulators.get(EXAMPLE) instanceof List<?> examples
                    && !examples.isEmpty()) {
                progress.unparsed().add(sum - unparsed, String.valueOf(examples.getFirst()));
                unparsed = sum;
            }
        }
    }
}

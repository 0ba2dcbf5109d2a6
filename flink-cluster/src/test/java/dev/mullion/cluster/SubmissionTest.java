package dev.mullion.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Master;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.flink.client.Cluster;
import dev.mullion.flink.client.FlinkJob;
import dev.mullion.flink.client.RestCluster;
import dev.mullion.flink.task.Counters;
import dev.mullion.flink.task.TaskFailures;
import dev.mullion.flink.wire.RoutedBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.configuration.Configuration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("servers")
class SubmissionTest {
    private static final Condition REFUSED = new Condition("REFUSED", "22000");

    /** Gives a batch for each number, fails in its first attempt at 40, and refuses a negative number. */
    private static final class Batches extends RichMapFunction<Long, RoutedBatch> {
        private static final long serialVersionUID = 1;

        @Override
        public RoutedBatch map(Long number) {
            if (number == 40 && getRuntimeContext().getTaskInfo().getAttemptNumber() == 0) {
                throw new IllegalStateException("a passing fault");
            }
            TaskFailures.guard(() -> {
                if (number < 0) {
                    throw REFUSED.error(
                            "Attempt %d.", getRuntimeContext().getTaskInfo().getAttemptNumber());
                }
            });
            Counters counters = new Counters(getRuntimeContext());
            counters.progress().lateRows().increment();
            counters.publish();
            long[] values = new long[100_000];
            Arrays.fill(values, number);
            return new RoutedBatch(0, 0, 0, new Batch(values.length, new LongVector(values.length, values, null)));
        }
    }

    @Test
    void rowsComeOnceAndInOrderAcrossARestart() {
        List<Long> firsts = new ArrayList<>();
        JobProgress progress = new JobProgress();
        run(0, 49, batch -> firsts.add(((LongVector) batch.column(0)).values()[batch.size() - 1]), progress);
        assertThat(firsts).isEqualTo(LongStream.range(0, 50).boxed().toList());
        assertThat(progress.report().lateRows()).isEqualTo(50);
    }

    @Test
    void anErrorKeepsItsConditionAndIsNotRetried() {
        assertThatThrownBy(() -> run(-1, 0, batch -> {}, new JobProgress()))
                .isInstanceOf(MullionException.class)
                .hasMessage("[REFUSED] Attempt 0.");
    }

    private static void run(long from, long to, Consumer<Batch> sink, JobProgress progress) {
        Master.Flink master = (Master.Flink) Master.parse(SharedCluster.get().master());
        Configuration options = Configuration.fromMap(Map.of("restart-strategy.type", "fixed-delay"));
        try (Cluster cluster = RestCluster.connect(master, Settings.DEFAULTS)) {
            FlinkJob job = new FlinkJob(cluster, Settings.DEFAULTS, new Batches(), RuntimeExecutionMode.BATCH, options);
            job.collect(
                    job.environment().setParallelism(1).fromSequence(from, to).map(new Batches(), RoutedBatch.TYPE));
            job.run(sink, progress);
        }
    }
}

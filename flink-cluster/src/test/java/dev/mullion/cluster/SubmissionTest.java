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
import dev.mullion.flink.client.Patience;
import dev.mullion.flink.client.RestCluster;
import dev.mullion.flink.task.Counters;
import dev.mullion.flink.task.TaskFailures;
import dev.mullion.flink.wire.ResultChunks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("servers")
@Timeout(180)
class SubmissionTest {
    private static final Condition REFUSED = new Condition("REFUSED", "22000");

    private static final Condition UNREACHABLE = new Condition("STORAGE_ERROR.UNREACHABLE", "58030");

    /** Gives a batch for each number, fails in its first attempt at 40 and in its second at 45, and refuses a negative number. */
    private static final class Batches extends RichFlatMapFunction<Long, byte[]> {
        private static final long serialVersionUID = 1;
        private final ResultChunks chunks = new ResultChunks();

        @Override
        public void flatMap(Long number, Collector<byte[]> out) {
            int attempt = getRuntimeContext().getTaskInfo().getAttemptNumber();
            if (number == 40 && attempt == 0) {
                throw new IllegalStateException("a passing fault");
            }
            TaskFailures.guard(() -> {
                if (number == 45 && attempt == 1) {
                    throw UNREACHABLE.error("A passing fault of a store.");
                }
                if (number < 0) {
                    throw REFUSED.error("Attempt %d.", attempt);
                }
            });
            Counters counters = new Counters(getRuntimeContext());
            counters.progress().lateRows().increment();
            counters.publish();
            long[] values = new long[100_000];
            Arrays.fill(values, number);
            chunks.write(new Batch(values.length, new LongVector(values.length, values, null)), out::collect);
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

    /** Fails after the operators of its task have been made, and before they are opened. */
    private static final class Unreadable extends NumberSequenceSource {
        private static final long serialVersionUID = 1;

        Unreadable() {
            super(0, 0);
        }

        @Override
        public SourceReader<Long, NumberSequenceSplit> createReader(SourceReaderContext context) {
            throw new IllegalStateException("no reader");
        }
    }

    @Test
    void aTaskThatStopsWhileItStartsLeavesItsTaskManagerRunning() {
        try (Cluster cluster = connect()) {
            FlinkJob job = new FlinkJob(
                    cluster, Settings.DEFAULTS, new Batches(), RuntimeExecutionMode.STREAMING, new Configuration());
            job.collect(
                    job.environment()
                            .setParallelism(1)
                            .fromSource(new Unreadable(), WatermarkStrategy.noWatermarks(), "unreadable")
                            .flatMap(new Batches()),
                    0);
            assertThatThrownBy(() -> job.run(batch -> {}, new JobProgress())).hasMessageContaining("no reader");
        }
    }

    @Test
    void onlyAnAttachedJobEndsWithItsClient() throws Exception {
        List<String> jobs = new ArrayList<>();
        Settings settings = Settings.DEFAULTS.with(Patience.HEARTBEAT, "600 ms");
        // To the cluster, a client whose connection is closed is one that was killed.
        try (Cluster cluster = connect()) {
            for (boolean isAttached : List.of(false, true)) {
                FlinkJob job = new FlinkJob(cluster, settings, "", RuntimeExecutionMode.STREAMING, new Configuration());
                job.environment()
                        .setParallelism(1)
                        .fromSequence(0, Long.MAX_VALUE - 1)
                        .filter(SubmissionTest::isAfterAPause)
                        .sinkTo(new DiscardingSink<>());
                jobs.add(job.submit(isAttached).client().getJobID().toString());
                awaitStatus(jobs.getLast(), isAttached ? "RUNNING|CANCELED" : "RUNNING");
            }
        }
        try {
            awaitStatus(jobs.getLast(), "CANCELED");
            assertThat(Sessions.status(jobs.getFirst())).isEqualTo("RUNNING");
        } finally {
            SharedCluster.get().cancelJobs();
            awaitStatus(jobs.getFirst(), "CANCELED");
        }
    }

    private static boolean isAfterAPause(long number) throws InterruptedException {
        Thread.sleep(10);
        return number > 0;
    }

    private static void awaitStatus(String job, String wanted) throws InterruptedException {
        while (!Sessions.status(job).matches(wanted)) {
            Thread.sleep(50);
        }
    }

    private static Cluster connect() {
        return RestCluster.connect(
                (Master.Flink) Master.parse(SharedCluster.get().master()), Settings.DEFAULTS);
    }

    private static void run(long from, long to, Consumer<Batch> sink, JobProgress progress) {
        Configuration options = Configuration.fromMap(Map.of(
                "restart-strategy.type", "fixed-delay",
                "restart-strategy.fixed-delay.attempts", "2",
                "restart-strategy.fixed-delay.delay", "0 s"));
        try (Cluster cluster = connect()) {
            FlinkJob job = new FlinkJob(cluster, Settings.DEFAULTS, new Batches(), RuntimeExecutionMode.BATCH, options);
            job.collect(
                    job.environment().setParallelism(1).fromSequence(from, to).flatMap(new Batches()), 0);
            job.run(sink, progress);
        }
    }
}

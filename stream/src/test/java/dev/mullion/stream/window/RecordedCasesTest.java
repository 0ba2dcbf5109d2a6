package dev.mullion.stream.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.mullion.stream.StreamExecutionEnvironment;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class RecordedCasesTest {
    private static final int[] BATCH_SIZES = {1, 7, 4096};
    private static final int[] PARALLELISMS = {1, 3};

    @TestFactory
    Stream<DynamicTest> agreesWithFlink() throws IOException {
        return RecordedCase.all().stream().map(recorded -> dynamicTest(recorded.id(), () -> replay(recorded)));
    }

    private static void replay(RecordedCase recorded) {
        for (int batchSize : BATCH_SIZES) {
            for (int parallelism : PARALLELISMS) {
                StreamExecutionEnvironment environment = StreamExecutionEnvironment.createLocalEnvironment(parallelism)
                        .setBatchSize(batchSize);
                RecordedJob job = new RecordedJob(recorded, environment);
                job.collectLate();
                long late = environment.execute().getLateRows();
                assertThat(parallelism == 1 ? job.outcome() : job.outcome().withLateByKey())
                        .as("%s in batches of %d at parallelism %d", recorded.id(), batchSize, parallelism)
                        .isEqualTo(
                                parallelism == 1
                                        ? recorded.expected()
                                        : recorded.expected().withLateByKey());
                assertThat(late).isEqualTo(recorded.expected().late().size());
            }
        }
    }
}

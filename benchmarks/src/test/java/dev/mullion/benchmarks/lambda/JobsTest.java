package dev.mullion.benchmarks.lambda;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobsTest {
    /** The answers are those of {@code FlinkJobsPeer} on Flink 2.3.0, at parallelism 2. */
    @ParameterizedTest
    @CsvSource({
        "tumbling 10000 500000, 99788, 2664222488544745836",
        "sliding 10000 100000, 178831, 4900409276781448344",
        "session 10000 300000, 46610, -2108619076201849003",
        "count 10000 300000, 25499, -9203399581438856439",
        "process 10000 300000, 55987, 8684875139016979965"
    })
    void giveFlinksAnswers(String job, long results, long digest) {
        assertThat(MullionJobs.run(Workload.parse(job), 2)).containsExactly(List.of(results, digest));
    }

    @Test
    void latencyHasASampleForEachWindowOfEachKey() {
        assertThat(Latency.measure(10_000, 3, 0, 1)).hasSize(30);
    }
}

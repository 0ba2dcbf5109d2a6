package dev.mullion.stream.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.stream.DataStream;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.source.DataGeneratorSource;
import dev.mullion.stream.source.RateLimiterStrategy;
import dev.mullion.stream.watermark.WatermarkStrategy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A job that fails or is stopped again and again, and resumes at other parallelisms, gives what an undisturbed one gives. */
@Timeout(120)
class ResumedJobsTest {
    /** A checkpoint of {@link #allPrograms}, stopped half way. It is never written again. */
    private static final Path FIRST_FORMAT = Path.of("src/test/resources/checkpoints/datastream-1");

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void withEachKindOfState(Program program) {
        compare(
                (env, disturbance) -> program.lines(() -> disturbance.of(env.fromSequence(0, Event.COUNT - 1))),
                program.name());
    }

    @ParameterizedTest
    @ValueSource(strings = {"data", "file", "generator", "paced", "own"})
    void withEachSource(String source) throws IOException {
        List<Long> ids = LongStream.range(0, Event.COUNT).boxed().toList();
        Path file = Files.write(
                folder.resolve("ids.txt"), ids.stream().map(String::valueOf).toList());
        compare(
                (env, disturbance) -> Program.ROLLING.lines(() -> disturbance.of(
                        switch (source) {
                            case "data" -> env.fromData(ids);
                            case "file" -> env.readTextFile(file.toString()).map(Long::valueOf);
                            case "generator" -> generated(env, RateLimiterStrategy.noOp());
                            case "paced" -> generated(env, RateLimiterStrategy.perSecond(50_000));
                            default -> env.addSource(new Counting(Event.COUNT));
                        })),
                source);
    }

    @Test
    void withTwoSourcesOfTheProgramsOwn() {
        compare(
                (env, disturbance) ->
                        Program.INTERVAL_JOIN.lines(() -> disturbance.of(env.addSource(new Counting(Event.COUNT)))),
                "two");
    }

    @Test
    void fromACheckpointOfTheFirstFormat() throws IOException {
        try (Stream<Path> files = Files.list(FIRST_FORMAT)) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        Disturbance.Job job = ResumedJobsTest::allPrograms;
        // Starting anew would take 400 events of each source, and fail.
        Disturbance failsWithoutTheCheckpoint = new Disturbance(750, true);

        assertThat(Disturbance.run(Disturbance.checkpointedIn(folder, 3), job, failsWithoutTheCheckpoint))
                .hasSizeGreaterThan(1000)
                .isEqualTo(Disturbance.undisturbed(job));
    }

    /** Every program reads the same two sources. */
    static DataStream<String> allPrograms(StreamExecutionEnvironment env, Disturbance disturbance) {
        List<DataStream<Long>> sources =
                List.of(disturbance.of(env.fromSequence(0, 399)), disturbance.of(env.addSource(new Counting(400))));
        return Stream.of(Program.values())
                .map(program -> program.lines(sources.iterator()::next))
                .reduce((some, more) -> some.union(more))
                .orElseThrow();
    }

    private static DataStream<Long> generated(StreamExecutionEnvironment env, RateLimiterStrategy rate) {
        return env.fromSource(
                new DataGeneratorSource<>(id -> id, Event.COUNT, rate), WatermarkStrategy.noWatermarks(), "ids");
    }

    private void compare(Disturbance.Job job, String seed) {
        List<String> expected = Disturbance.undisturbed(job);

        assertThat(expected).hasSizeGreaterThan(50);
        assertThat(Disturbance.disturbed(job, folder.resolve("checkpoints"), seed.hashCode()))
                .isEqualTo(expected);
    }
}

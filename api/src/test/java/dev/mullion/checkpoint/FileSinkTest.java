package dev.mullion.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.error.MullionException;
import dev.mullion.connector.files.datastream.DefaultRollingPolicy;
import dev.mullion.connector.files.datastream.FileSink;
import dev.mullion.connector.files.datastream.MemorySize;
import dev.mullion.connector.files.datastream.OnCheckpointRollingPolicy;
import dev.mullion.connector.files.datastream.RollingPolicy;
import dev.mullion.connector.files.datastream.SimpleStringEncoder;
import dev.mullion.stream.JobClient;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.source.ManualSource;
import dev.mullion.stream.time.ManualClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class FileSinkTest {
    /** Numbers its elements in keyed state of its own class. The first run slows down, and is stopped. */
    private static final String PROGRAM = """
            import dev.mullion.connector.files.datastream.*;
            import dev.mullion.stream.*;

            public class Totals {
                record Total(long key, long count) {}

                public static void main(String[] arguments) {
                    boolean isFirst = arguments[1].equals("first");
                    var env = StreamExecutionEnvironment.createLocalEnvironment(isFirst ? 2 : 3).enableCheckpointing(3_600_000);
                    env.getCheckpointConfig().setCheckpointStorage(arguments[0] + "/checkpoints");
                    env.fromSequence(0, 19_999)
                            .map(number -> {
                                if (isFirst && number == 1000) System.out.println("running");
                                if (isFirst && number > 1000) Thread.sleep(5);
                                return new Total(number % 2, 1);
                            })
                            .keyBy(Total::key)
                            .sum("count")
                            .map(total -> String.valueOf(2 * (total.count() - 1) + total.key()))
                            .sinkTo(FileSink.forRowFormat(new Path(arguments[0] + "/out"), new SimpleStringEncoder<String>()).build());
                    env.setBatchSize(50).execute();
                }
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aJobThatFailsAgainAndAgainWritesEachElementOnceAndInOrder(boolean rollsAtCheckpoints) throws IOException {
        RollingPolicy<Long, String> policy = rollsAtCheckpoints
                ? OnCheckpointRollingPolicy.build()
                : DefaultRollingPolicy.builder()
                        .withMaxPartSize(MemorySize.parse("1kb"))
                        .build();
        int failures = 0;
        for (boolean hasEnded = false; !hasEnded; ) {
            AtomicInteger left = new AtomicInteger(700);
            StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment()
                    .setBatchSize(37)
                    .enableCheckpointing(1);
            env.getCheckpointConfig()
                    .setCheckpointStorage(folder.resolve("checkpoints").toString());
            env.fromSequence(0, 2999)
                    .filter(number -> {
                        LockSupport.parkNanos(number % 50 == 0 ? 2_000_000 : 0);
                        if (left.decrementAndGet() == 0) {
                            throw new IllegalStateException("on purpose");
                        }
                        return true;
                    })
                    .sinkTo(FileSink.forRowFormat(folder.resolve("out"), new SimpleStringEncoder<Long>())
                            .withRollingPolicy(policy)
                            .build());
            try {
                env.execute();
                hasEnded = true;
            } catch (MullionException failure) {
                assertThat(failure).hasMessageContaining("on purpose");
                failures++;
            }
            assertThat(visible()).isEqualTo(numbers(visible().size()));
        }

        assertThat(failures).isGreaterThan(3);
        assertThat(visible()).hasSize(3000);
        assertThat(Events.files(folder.resolve("out")))
                .noneMatch(file -> file.toString().endsWith(".inprogress"))
                .allMatch(file -> rollsAtCheckpoints || file.toFile().length() < 1024 + "2999\n".length());
    }

    @Test
    void aPartEndsAtEachCheckpointIfThePolicySaysSo() throws Exception {
        Path out = Files.createDirectory(folder.resolve("out"));
        ManualSource<Long> source = new ManualSource<>();
        // The clock stands still, so no part ends for its age.
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment()
                .setClock(new ManualClock())
                .enableCheckpointing(1);
        env.getCheckpointConfig()
                .setCheckpointStorage(folder.resolve("checkpoints").toString());
        env.addSource(source)
                .sinkTo(FileSink.forRowFormat(out, new SimpleStringEncoder<Long>())
                        .withRollingPolicy(OnCheckpointRollingPolicy.build())
                        .build());
        JobClient job = env.executeAsync();
        try {
            for (long number = 0; number < 3; number++) {
                source.send(number);
                while (!visible().contains(number)) {
                    assertThat(job.getJobExecutionResult()).isNotDone();
                    Thread.sleep(2);
                }
            }
        } finally {
            job.cancel().join();
        }
        assertThat(Events.files(out)).hasSize(3);
    }

    @Test
    void aProgramRunFromSourceTakesALastCheckpointOnSigterm() throws Exception {
        Process first = start("first");
        try {
            assertThat(first.inputReader().readLine()).isEqualTo("running");
            first.toHandle().destroy();
            first.waitFor();
        } finally {
            first.destroyForcibly();
        }
        assertThat(visible()).hasSizeBetween(1000, 19_000);

        assertThat(start("second").waitFor()).isZero();
        assertThat(visible().stream().sorted()).isEqualTo(numbers(20_000));
    }

    @Test
    void aFolderOfAnUnknownSchemeIsRefused() {
        assertThatThrownBy(() -> FileSink.forRowFormat(
                        new dev.mullion.connector.files.datastream.Path("gs://bucket/out"),
                        new SimpleStringEncoder<>()))
                .hasMessageContaining("gs:// are not supported");
    }

    private Process start(String run) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Files.writeString(folder.resolve("Totals.java"), PROGRAM)
                                .toString(),
                        folder.toString(),
                        run)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static List<Long> numbers(int count) {
        return LongStream.range(0, count).boxed().toList();
    }

    private List<Long> visible() throws IOException {
        List<Long> numbers = new ArrayList<>();
        for (Path file : Events.files(folder.resolve("out"))) {
            if (!file.getFileName().toString().startsWith(".")) {
                Files.readAllLines(file).forEach(line -> numbers.add(Long.valueOf(line)));
            }
        }
        return numbers;
    }
}

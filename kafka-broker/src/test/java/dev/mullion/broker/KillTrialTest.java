package dev.mullion.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Kills real jobs with SIGKILL, and now and then their broker, while events keep coming. What they have committed in the
 * end must equal the output of an undisturbed run. {@code -Dkills} is the number of kills over all jobs.
 */
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class KillTrialTest extends BrokerTestBase {
    private static final int KILLS_PER_JOB = Math.ceilDiv(Integer.getInteger("kills", 15), TrialJob.values().length);
    private static final int PARTITIONS = 3;
    private static final int KEYS = 200;
    private static final int KILLS_PER_BROKER_KILL = 10;
    private static final AtomicInteger KILLS = new AtomicInteger();

    private enum Moment {
        /** Soon after the start, while it reads its checkpoint and settles its sinks. */
        RECOVERY,
        /** When a checkpoint has just got its name, which the commit follows. */
        COMMIT,
        /** While a checkpoint is being written. */
        SNAPSHOT,
        ANY
    }

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    private final SplittableRandom random = new SplittableRandom();
    private final AtomicLong events = new AtomicLong();

    @ParameterizedTest
    @EnumSource
    void nothingIsLostAndNothingIsWrittenTwice(TrialJob job) throws Exception {
        broker.createTopic(topic, PARTITIONS);
        String output = newTopic(2);
        Path rough = Files.createDirectory(folder.resolve("rough"));
        Map<Moment, Integer> kills = new EnumMap<>(Moment.class);
        int brokerKills = 0;
        try (KafkaProducer<String, String> producer = producer(Map.of())) {
            for (int kill = 0; kill < KILLS_PER_JOB; kill++) {
                int number = KILLS.incrementAndGet();
                Moment moment = Moment.values()[number % Moment.values().length];
                boolean killsBroker = number % KILLS_PER_BROKER_KILL == 5;
                produce(producer, 3000);
                runAndKill(job, run(output, rough, false), moment, killsBroker, producer);
                kills.merge(moment, 1, Integer::sum);
                brokerKills += killsBroker ? 1 : 0;
            }
        }
        int before = values(output).size();
        TrialJob.Run last = finish(job, run(output, rough, true));
        TrialJob.Run calm = finish(job, run(newTopic(2), Files.createDirectory(folder.resolve("calm")), true));

        List<String> expected = values(calm.output());
        assertThat(before).as("lines committed by runs that were killed").isPositive();
        assertThat(difference(values(output), expected)).as("the topic").isEmpty();
        if (job != TrialJob.KEYED_PROCESS) {
            assertThat(difference(linesIn(last.files()), expected))
                    .as("the files")
                    .isEmpty();
        }
        System.out.printf(
                "%s: %d events, kills %s, %d of the broker; all %d lines once, %d of them from killed runs.%n",
                job, events.get(), kills, brokerKills, expected.size(), before);
    }

    private TrialJob.Run run(String output, Path place, boolean ends) {
        return new TrialJob.Run(broker.servers(), topic, output, place, 1 + random.nextInt(3), ends);
    }

    private void runAndKill(
            TrialJob job, TrialJob.Run run, Moment moment, boolean killsBroker, KafkaProducer<String, String> producer)
            throws Exception {
        Process process = job.start(run);
        try {
            assertThat(process.inputReader(UTF_8).readLine()).as(() -> log(run)).isEqualTo(TrialJob.STARTING);
            if (killsBroker || moment != Moment.RECOVERY) {
                awaitOutput(process, run, producer);
            }
            if (killsBroker) {
                broker.restart();
            }
            switch (moment) {
                case RECOVERY -> Thread.sleep(random.nextInt(1200));
                case COMMIT -> {
                    awaitCheckpoint(process, run, producer);
                    LockSupport.parkNanos(random.nextInt(3_000_000));
                }
                case SNAPSHOT ->
                    feedUntil(
                            process,
                            run,
                            producer,
                            () -> Files.exists(run.checkpoints().resolve("unfinished")));
                case ANY -> {
                    long end = System.nanoTime() + random.nextLong(1_500_000_000);
                    feedUntil(process, run, producer, () -> System.nanoTime() > end);
                }
            }
            assertThat(process.isAlive()).as(() -> log(run)).isTrue();
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    private void awaitOutput(Process process, TrialJob.Run run, KafkaProducer<String, String> producer) {
        int known = committed(run.output()).size();
        do {
            awaitCheckpoint(process, run, producer);
        } while (committed(run.output()).size() == known);
    }

    private void awaitCheckpoint(Process process, TrialJob.Run run, KafkaProducer<String, String> producer) {
        String known = latestCheckpoint(run);
        feedUntil(process, run, producer, () -> latestCheckpoint(run).compareTo(known) > 0);
    }

    private static String latestCheckpoint(TrialJob.Run run) {
        String[] names = run.checkpoints().toFile().list((parent, name) -> name.startsWith("checkpoint-"));
        return names == null ? "" : Stream.of(names).max(String::compareTo).orElse("");
    }

    private void feedUntil(
            Process process, TrialJob.Run run, KafkaProducer<String, String> producer, BooleanSupplier isTime) {
        while (!isTime.getAsBoolean()) {
            assertThat(process.isAlive()).as(() -> log(run)).isTrue();
            produce(producer, 1);
            LockSupport.parkNanos(300_000);
        }
    }

    /** Times are distinct, and out of order by less than the watermark's delay. */
    private void produce(KafkaProducer<String, String> producer, int count) {
        for (int i = 0; i < count; i++) {
            long id = events.getAndIncrement();
            TrialJob.Event event = new TrialJob.Event(id, "key" + random.nextInt(KEYS), 1_000_000 + 10 * (id ^ 37));
            Future<?> ignored =
                    producer.send(new ProducerRecord<>(topic, random.nextInt(PARTITIONS), null, event.toJson()));
        }
    }

    private static TrialJob.Run finish(TrialJob job, TrialJob.Run run) throws Exception {
        Process process = job.start(run);
        try {
            assertThat(process.waitFor()).as(() -> log(run)).isZero();
        } finally {
            process.destroyForcibly();
        }
        return run;
    }

    /** Hidden files count too, since none may be left. */
    private static List<String> linesIn(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                assertThat(file.getFileName().toString()).startsWith("part-");
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }

    /** The first lines that are there too often or too seldom, and by how much. */
    private static List<Map.Entry<String, Integer>> difference(List<String> found, List<String> expected) {
        Map<String, Integer> excess = new TreeMap<>();
        found.forEach(line -> excess.merge(line, 1, Integer::sum));
        expected.forEach(line -> excess.merge(line, -1, Integer::sum));
        return excess.entrySet().stream()
                .filter(line -> line.getValue() != 0)
                .limit(10)
                .toList();
    }

    private static String log(TrialJob.Run run) {
        return "The job's log:\n"
                + Assertions.contentOf(run.folder().resolve("job.log").toFile());
    }
}

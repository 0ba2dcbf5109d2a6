package dev.mullion.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BatchBytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Resumes jobs from checkpoints that are untrue but have a true checksum, and runs them to their end.
 * {@code -Dfixture=FOLDER} writes the checkpoints of the jobs.
 */
class ResumeFuzzTest {
    /** No job gives a tenth as many rows. */
    private static final int ENDLESS = 100_000;

    private static final String NO_END = "the results have no end";

    @TempDir
    Path folder;

    private int runs;

    @Test
    void sqlJobs() throws Exception {
        fuzz("SQL jobs", SqlJob.values(), 40);
    }

    @Test
    void dataStreamJobs() throws Exception {
        fuzz("DataStream jobs", ElementJob.values(), 40);
    }

    @Test
    void structuredQueries() throws Exception {
        fuzz("queries", QueryJob.values(), 15);
    }

    /** Adds to a number in the first row of the last block, whose columns are counted from its end. */
    @ParameterizedTest
    @CsvSource({
        "SLIDING, 1, 1, windows that the step does not make",
        "CUMULATING, 1, 2000000000000000, windows that the step does not make",
        "SESSIONS, 10, 1000000000, a session ends before it starts",
        "JOIN, 4, 1, there 2 times"
    })
    void aRefusalNamesItsCause(SqlJob job, int column, long added, String cause) throws IOException {
        Path checkpoints = copyOf(job);
        Path file = CheckpointParts.fileIn(checkpoints);
        CheckpointParts parts = new CheckpointParts(Files.readAllBytes(file));
        CheckpointParts.Block last = parts.blocks.removeLast();
        Batch rows = BatchBytes.read(last.rows());
        rows.longs(rows.width() - column)[0] += added;
        parts.blocks.add(new CheckpointParts.Block(last.step(), last.keyGroup(), BatchBytes.write(rows)));
        Files.write(file, parts.toBytes());

        assertThatThrownBy(() -> resume(job, checkpoints))
                .hasMessageContainingAll("CHECKPOINT_REFUSED.DAMAGED", "its block " + parts.blocks.size(), cause);
    }

    private void fuzz(String name, StoredJob[] jobs, int cases) throws Exception {
        String fresh = System.getProperty("fixture");
        for (StoredJob job : jobs) {
            if (fresh != null) {
                writeFixture(job, job.fixture(Path.of(fresh)));
            } else {
                assertThat(resume(job, copyOf(job))).as(job.name()).isPositive();
            }
        }
        Campaign.run(name, cases, error -> isRefusal(error) || followsFromLargeCount(error), random -> {
            StoredJob job = Damage.pick(List.of(jobs), random);
            Path checkpoints = copyOf(job);
            Path intent = checkpoints.resolve("intent");
            Path file = Files.exists(intent) && random.nextInt(4) == 0 ? intent : CheckpointParts.fileIn(checkpoints);
            Files.write(file, new CheckpointParts(Files.readAllBytes(file)).untrue(random));
            try {
                resume(job, checkpoints);
            } catch (MullionException error) {
                throw error.within(job.name());
            }
        });
    }

    private static boolean isRefusal(MullionException error) {
        return error.condition().name().startsWith("CHECKPOINT_REFUSED");
    }

    /** A job that had read enough rows would have stored the same sum, row number or count of equal rows. */
    private static boolean followsFromLargeCount(MullionException error) {
        String reason = error.reason();
        return reason.contains("add up to more than")
                || (reason.contains("The average") && error.condition().name().startsWith("NUMERIC_VALUE_OUT_OF_RANGE"))
                || (reason.startsWith("OVER_ALL:") && error.condition().name().equals("CAST_OVERFLOW"))
                || (reason.startsWith("JOIN_OF_GROUPS:") && reason.contains(NO_END));
    }

    /** Gives the number of results. */
    private static int resume(StoredJob job, Path checkpoints) {
        AtomicInteger results = new AtomicInteger();
        job.run(checkpoints, () -> {}, () -> {
            if (results.incrementAndGet() > ENDLESS) {
                throw new IllegalStateException(NO_END);
            }
        });
        return results.get();
    }

    private Path copyOf(StoredJob job) throws IOException {
        Path copy = folder.resolve(String.valueOf(runs++));
        Campaign.copy(job.fixture(StoredJob.FIXTURES), copy);
        return copy;
    }

    private static void writeFixture(StoredJob job, Path checkpoints) throws IOException {
        Thread caller = Thread.currentThread();
        AtomicInteger left = new AtomicInteger(job.name().contains("JOIN") && job instanceof SqlJob ? 110 : 55);
        Runnable eachEvent = () -> {
            if (left.decrementAndGet() == 0) {
                caller.interrupt();
            }
            LockSupport.parkNanos(left.get() > 0 ? 300_000 : 5_000_000);
        };
        try {
            job.run(checkpoints, eachEvent, () -> {});
        } catch (MullionException stopped) {
            if (!Thread.interrupted()) {
                throw stopped;
            }
        }
        Files.delete(checkpoints.resolve("lock"));
    }
}

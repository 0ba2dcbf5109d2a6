package dev.mullion.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.error.Notices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a job does with the folder that it finds. */
@Timeout(120)
class CheckpointFolderTest {
    private final Path folder;
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private final Notices.Diversion diversion = Notices.divert(notices::add);

    CheckpointFolderTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        Events.write(folder, true);
    }

    @AfterEach
    void close() {
        diversion.close();
    }

    @Test
    void keepsOnlyTheLatestCheckpoint() throws IOException {
        failHalfway(ResumingTest.TUMBLE);
        assertThat(Events.files(folder.resolve("checkpoints")))
                .map(file -> file.getFileName().toString().replaceAll("\\d+", "N"))
                .containsExactly("checkpoint-N", "job", "lock");
    }

    @Test
    void aJobThatHasEndedWritesNothingMore() throws IOException {
        List<String> once = run("SELECT id FROM t");
        assertThat(run("SELECT id FROM t")).hasSize(Events.ROWS).isEqualTo(once);
        assertThat(notices).singleElement().asString().contains("nothing is left to do");
    }

    @Test
    void aJobWithoutAFolderSaysWhatARestartDoes() {
        try (Events events = new Events(folder, Map.of(), () -> {})) {
            events.insert("SELECT id FROM t");
        }
        assertThat(notices).singleElement().asString().contains("begins anew", "execution.checkpointing.dir");
    }

    @Test
    void aFileInPlaceOfTheFolderIsRefused() throws IOException {
        Files.createFile(folder.resolve("checkpoints"));

        assertThatThrownBy(() -> run("SELECT id FROM t"))
                .hasMessageContainingAll("CHECKPOINT_FAILED", "checkpoints is not a folder");
    }

    @Test
    void aQueryTakesNoCheckpoints() {
        try (Events events = new Events(folder, Events.checkpointsIn(folder), () -> {})) {
            assertThat(events.session.sql("SELECT id FROM t").collectAsList()).hasSize(Events.ROWS);
        }
        assertThat(folder.resolve("checkpoints")).doesNotExist();
    }

    @Test
    void everyKindOfDamageIsRefused() throws IOException {
        failHalfway(ResumingTest.TUMBLE);
        Path file = Events.files(folder.resolve("checkpoints")).getFirst();
        byte[] whole = Files.readAllBytes(file);
        for (int position : new int[] {0, 14, whole.length / 2, whole.length - 1}) {
            byte[] flipped = whole.clone();
            flipped[position] ^= 1;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, position))) {
                Files.write(file, damaged);
                assertThatThrownBy(() -> run(ResumingTest.TUMBLE))
                        .hasMessageContainingAll("CHECKPOINT_REFUSED.DAMAGED", file.getFileName() + " is damaged");
            }
        }
        whole[11] = 9;
        Files.write(file, whole);
        assertThatThrownBy(() -> run(ResumingTest.TUMBLE)).hasMessageContaining("has format version 9");
    }

    @Test
    void aJobWithOtherStateIsRefusedWithTheDifference() {
        failHalfway(ResumingTest.TUMBLE);
        assertThatThrownBy(() -> run(ResumingTest.TUMBLE.replace("'5'", "'6'")))
                .hasMessageContainingAll("INCOMPATIBLE_JOB", "windows of 5s", "windows of 6s");
        assertThatThrownBy(() -> run(ResumingTest.TUMBLE.replace("sum(id)", "max(id)")))
                .hasMessageContainingAll("INCOMPATIBLE_JOB", "sum(id)", "max(id)");
        assertThatThrownBy(() -> run("SELECT id FROM t")).hasMessageContaining("which this job lacks");
    }

    @Test
    void aJobThatGainsStateIsRefused() {
        failHalfway("SELECT id FROM t");
        assertThatThrownBy(() -> run("SELECT id FROM t LIMIT 5")).hasMessageContaining("It lacks the step");
    }

    @Test
    void filtersAndProjectionsMayChange() throws IOException {
        failHalfway("SELECT id FROM t");
        assertThat(run("SELECT id, k FROM t WHERE id < 3990"))
                .hasSize(3990)
                .contains("{0}")
                .anyMatch(line -> line.contains("3989, key"));
    }

    @Test
    void inputThatHasChangedIsRefused() throws IOException {
        failHalfway("SELECT id FROM t");
        Files.writeString(Events.input(folder), "0,key0,0\n" + Files.readString(Events.input(folder)));
        assertThatThrownBy(() -> run("SELECT id FROM t")).hasMessageContaining("have changed");
    }

    @Test
    void twoJobsCannotShareAFolder() {
        AtomicReference<Throwable> second = new AtomicReference<>();
        Runnable startAnother = () -> second.updateAndGet(
                known -> known == null ? Assertions.catchThrowable(() -> run("SELECT id FROM t")) : known);
        try (Events events = new Events(folder, Events.checkpointsIn(folder), startAnother)) {
            events.insert("SELECT id FROM t");
        }
        assertThat(second.get()).hasMessageContaining("Another job is running");
    }

    @Test
    void stateBeyondTheMemoryLimitStopsTheJobAndLeavesItsCheckpoint() throws IOException {
        String query = "SELECT k, count(DISTINCT repeat(CAST(id AS STRING), 200)) FROM t"
                + " GROUP BY k, TUMBLE(ts, INTERVAL '1' DAY)";
        Map<String, String> tight = new HashMap<>(Events.checkpointsIn(folder));
        tight.put("mullion.memory.limit", "1m");
        AtomicInteger seen = new AtomicInteger();
        // One checkpoint must fall before the state passes the limit, and one after.
        Runnable pace = () -> {
            Events.crawlUntilCheckpoint(folder);
            LockSupport.parkNanos(seen.incrementAndGet() > Events.ROWS / 2 ? 5_000_000 : 0);
        };
        try (Events events = new Events(folder, tight, pace)) {
            assertThatThrownBy(() -> events.insert(query))
                    .hasMessageContainingAll("LIMIT_EXCEEDED.STATE", "1 MB", "count(DISTINCT");
        }
        AtomicInteger read = new AtomicInteger();
        try (Events events = new Events(folder, Events.checkpointsIn(folder), read::incrementAndGet)) {
            events.insert(query);
            assertThat(events.output().stream()
                            .mapToInt(line -> Integer.parseInt(line.replaceAll(".*, |\\D", "")))
                            .sum())
                    .isEqualTo(Events.ROWS);
        }
        assertThat(read).hasValueLessThan(Events.ROWS);
    }

    private List<String> run(String query) throws IOException {
        try (Events events = new Events(folder, Events.checkpointsIn(folder), () -> {})) {
            events.insert(query);
            return events.output();
        }
    }

    /** Fails once half of the events are read and there is a checkpoint. */
    private void failHalfway(String query) {
        AtomicInteger read = new AtomicInteger();
        Runnable fail = () -> {
            if (read.incrementAndGet() > Events.ROWS / 2 && Events.crawlUntilCheckpoint(folder)) {
                throw new IllegalStateException("on purpose");
            }
        };
        try (Events events = new Events(folder, Events.checkpointsIn(folder), fail)) {
            assertThatThrownBy(() -> events.insert(query)).hasMessageContaining("on purpose");
        }
    }
}

package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** However a query that spills ends, it leaves no memory, file or thread behind. */
@Timeout(120)
class SpillCleanupTest {
    private static final String SORT = "SELECT id FROM range(100000) ORDER BY id * 7919 % 10007";

    private final Path folder;

    SpillCleanupTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @Test
    void filesGoAtTheEndAndNeverHaveAName() {
        try (Session session = open(folder)) {
            // Another thread could be between making a file and taking its name away.
            session.conf().set(Settings.THREADS, "1");
            session.execute(SORT).forEachBatch(batch -> assertThat(folder).isEmptyDirectory());
            assertSpilledAndFreed(session);
        }
    }

    @Test
    void filesGoWhenALimitStopsTheReading() {
        try (Session session = open(folder)) {
            assertThat(TextRows.joined(session.execute("SELECT count(*) FROM range(100000) GROUP BY id LIMIT 2")))
                    .containsExactly("1", "1");
            assertSpilledAndFreed(session);
        }
    }

    @Test
    void filesGoAfterAFailure() {
        try (Session session = open(folder)) {
            assertThatThrownBy(() ->
                            TextRows.of(session.execute("SELECT * FROM range(200000) ORDER BY 1 / (id - 199999)")))
                    .hasMessageContaining("DIVIDE_BY_ZERO");
            assertSpilledAndFreed(session);
        }
    }

    @Test
    void filesGoAfterACancel() throws InterruptedException {
        try (Session session = open(folder);
                ExecutorService caller = Executors.newSingleThreadExecutor()) {
            Future<?> query =
                    caller.submit(() -> TextRows.of(session.execute("SELECT * FROM range(100000000) ORDER BY -id")));
            while (session.memoryUsage().spilledBytes() == 0 && !query.isDone()) {
                Thread.sleep(1);
            }
            caller.shutdownNow();
            assertThatThrownBy(query::get).hasMessageContaining("OPERATION_CANCELED");
            assertSpilledAndFreed(session);
        }
    }

    @Test
    void manyThreadsShareASessionAndCloseLeavesNoThread() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        List<Thread> workers;
        try (Session session = open(folder);
                ExecutorService callers = Executors.newFixedThreadPool(8)) {
            List<Callable<List<String>>> queries = IntStream.range(0, 8)
                    .<Callable<List<String>>>mapToObj(i -> () -> TextRows.joined(session.execute(
                            "SELECT count(*), sum(n) FROM (SELECT count(*) AS n FROM range(%d) GROUP BY id DIV 2)"
                                    .formatted(2 * (35000 + i)))))
                    .toList();
            List<Future<List<String>>> answers = callers.invokeAll(queries);
            for (int i = 0; i < answers.size(); i++) {
                assertThat(answers.get(i).get()).containsExactly((35000 + i) + "|" + 2 * (35000 + i));
            }
            assertSpilledAndFreed(session);
            workers = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().startsWith("mullion-") && !before.contains(thread))
                    .toList();
        }
        assertThat(workers).isNotEmpty().noneMatch(Thread::isAlive);
    }

    @Test
    void aFolderThatCannotBeWrittenIsNamed() throws IOException {
        Path file = Files.createFile(folder.resolve("taken"));
        try (Session session = open(file)) {
            assertThatThrownBy(() -> TextRows.of(session.execute(SORT)))
                    .isInstanceOf(MullionException.class)
                    .hasMessageContainingAll("SPILL_FAILED", file.toString(), Settings.SPILL_FOLDER);
        }
    }

    @Test
    void aPartitionThatMustFitAndDoesNotIsRefused() {
        try (Session session = open(folder)) {
            assertThatThrownBy(() -> TextRows.of(
                            session.execute("SELECT lag(id) IGNORE NULLS OVER (ORDER BY id) FROM range(1000000)")))
                    .hasMessageContainingAll("LIMIT_EXCEEDED.MEMORY", "lag", "256k", Settings.MEMORY_LIMIT);
        }
    }

    @Test
    void aLimitMustBeASize() {
        assertThatThrownBy(() -> Session.builder().config(Settings.MEMORY_LIMIT, "lots"))
                .hasMessageContainingAll(Settings.MEMORY_LIMIT, "512m");
    }

    private static Session open(Path spillFolder) {
        return Session.builder()
                .config(Settings.MEMORY_LIMIT, "256k")
                .config(Settings.SPILL_FOLDER, spillFolder.toString())
                .config(Settings.THREADS, "4")
                .create();
    }

    private void assertSpilledAndFreed(Session session) {
        assertThat(session.memoryUsage().spilledBytes()).isPositive();
        assertThat(session.memoryUsage().openFiles()).isZero();
        assertThat(session.memoryUsage().reservedBytes()).isZero();
        assertThat(folder).isEmptyDirectory();
    }
}

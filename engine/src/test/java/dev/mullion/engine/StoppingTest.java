package dev.mullion.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.Runner;
import dev.mullion.engine.local.LocalRunner;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads whose work is no longer wanted stop, even if they give no rows. Each query here would otherwise never end. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppingTest {
    private static final String ENDLESS = "range(9000000000000000000)";

    @Test
    void aLimitStopsPiecesThatHaveNoMatch() {
        assertThat(rows("SELECT id FROM " + ENDLESS + " WHERE id IN (5, 3000000) LIMIT 2"))
                .containsExactly("5", "3000000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "GROUP BY id % 3", "UNION ALL SELECT max(id) FROM " + ENDLESS})
    void aFailureStopsTheLaterPieces(String rest) {
        assertThatThrownBy(() -> rows("SELECT max(1 DIV (id - 3000000)) FROM " + ENDLESS + " " + rest))
                .isInstanceOf(MullionException.class)
                .hasMessageContaining("zero");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT max(id) FROM " + ENDLESS,
                "SELECT max(a.id + b.id + c.id) FROM range(4000) a, range(100000) b, range(100000) c"
            })
    void anInterruptStopsAllThreads(String endless) {
        Thread caller = Thread.currentThread();
        // Two that were the same would be computed once, before the first row.
        String sql = "SELECT max(id) FROM range(3000000) UNION ALL " + endless + " UNION ALL "
                + endless.replace("max", "min");

        assertThatThrownBy(() -> run(Queries.job(sql, Queries.settings(4096, 4)), batch -> caller.interrupt()))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    private static List<String> rows(String sql) {
        return Queries.rows(sql, Queries.settings(4096, 4), UnaryOperator.identity());
    }

    private static void run(Job job, Consumer<Batch> sink) {
        try (Runner runner = new LocalRunner()) {
            runner.run(job, sink);
        }
    }
}

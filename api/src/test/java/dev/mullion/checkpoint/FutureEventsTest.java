package dev.mullion.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.TextRows;
import dev.mullion.columns.error.Notices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One event with a wrong date must not make the others late. */
class FutureEventsTest {
    private static final String PER_SECOND = "SELECT count(*) FROM t GROUP BY TUMBLE(ts, INTERVAL '1' SECOND)";
    private static final long YEAR = Duration.ofDays(365).toMillis();

    @TempDir
    Path folder;

    @Test
    void anEventFarAheadOfTheClockIsKeptAndReportedButMovesNoWatermark() throws IOException {
        List<String> notices = new CopyOnWriteArrayList<>();
        try (Notices.Diversion ignored = Notices.divert(notices::add)) {
            assertThat(counts(System.currentTimeMillis() + YEAR, Map.of())).containsExactly("3", "1");
        }
        assertThat(notices).singleElement().asString().contains("far ahead of the clock");
    }

    @Test
    void aJumpWithinThePastMovesIt() throws IOException {
        assertThat(counts(30 * YEAR, Map.of())).containsExactly("1", "1");
    }

    @Test
    void theLimitCanBeLifted() throws IOException {
        assertThat(counts(System.currentTimeMillis() + YEAR, Map.of("mullion.watermark.max-ahead", "unlimited")))
                .containsExactly("1", "1");
    }

    private List<String> counts(long odd, Map<String, String> settings) throws IOException {
        Files.writeString(Events.input(folder), "0,a,100\n1,a," + odd + "\n2,a,200\n3,a,300\n");
        try (Events events = new Events(folder, settings, () -> {})) {
            return TextRows.joined(events.session.execute(PER_SECOND));
        }
    }
}

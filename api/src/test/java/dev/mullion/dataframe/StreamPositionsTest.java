package dev.mullion.dataframe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.source.TriggerSource;
import dev.mullion.engine.source.TriggerTable;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.session.Connectors;
import dev.mullion.session.trigger.CheckpointLocation;
import dev.mullion.stream.time.ManualClock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a checkpoint needs of a query: its folder, and sources that go on from a position. */
class StreamPositionsTest extends Streams {
    private final ManualClock clock = new ManualClock();

    private TriggerSource open(String format, Map<String, String> options) {
        Table table = new Connectors().openStream(new TableSpec(format, options, null), Settings.DEFAULTS);
        return ((TriggerTable) table).open(List.of(0), clock);
    }

    private static String nextOffset(TriggerSource source) throws InterruptedException {
        return source.next(true).map(TriggerSource.Input::offset).orElse("nothing");
    }

    @Test
    void filesGoOnWithThoseThatWereFoundButNotRead() throws Exception {
        Stream.of("a", "b", "c").forEach(name -> write("in/" + name, name));
        Map<String, String> options = Map.of("path", path("in"), "maxfilespertrigger", "2");
        try (TriggerSource first = open("text", options);
                TriggerSource second = open("text", options)) {
            assertThat(nextOffset(first)).isEqualTo("2");
            second.seek(first.position());
            assertThat(List.of(nextOffset(second), nextOffset(second))).containsExactly("3", "nothing");
        }
    }

    @Test
    void rateGoesOnFromItsFirstStart() throws Exception {
        try (TriggerSource first = open("rate", Map.of())) {
            clock.advance(2000);
            assertThat(nextOffset(first)).isEqualTo("2");
            try (TriggerSource second = open("rate", Map.of())) {
                second.seek(first.position());
                assertThat(nextOffset(second)).isEqualTo("nothing");
                clock.advance(1000);
                assertThat(nextOffset(second)).isEqualTo("3");
            }
        }
    }

    @Test
    void eachQueryGetsItsOwnFolder() {
        String key = "execution.checkpointing.dir";
        Settings shared = Settings.DEFAULTS.with(key, "sql");
        Settings rooted = shared.with("spark.sql.streaming.checkpointLocation", "root");
        assertThat(CheckpointLocation.addTo(shared, null, "q").values()).doesNotContainKey(key);
        assertThat(CheckpointLocation.addTo(rooted, "own", "q").values()).containsEntry(key, "own");
        assertThat(CheckpointLocation.addTo(rooted, null, "../q").values()).containsEntry(key, "root/%2E%2E%2Fq");
    }
}

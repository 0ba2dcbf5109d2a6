package dev.mullion.dataframe;

import static dev.mullion.functions.col;
import static dev.mullion.functions.current_timestamp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.mullion.DataFrame;
import dev.mullion.Session;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SessionsTest extends Frames {
    @Test
    void sharesOneSessionUntilItIsClosed() {
        Session first = Session.builder()
                .master("local[2]")
                .appName("report")
                .enableHiveSupport()
                .getOrCreate();
        assertThat(first.conf().getAll())
                .contains(
                        entry("mullion.threads", "2"),
                        entry("spark.app.name", "report"),
                        entry("spark.sql.catalogImplementation", "hive"));
        assertThat(Session.builder().config("a", 1).getOrCreate()).isSameAs(first);
        assertThat(first.conf().get("a")).isEqualTo("1");
        first.stop();
        try (Session second = Session.builder().getOrCreate()) {
            assertThat(second).isNotSameAs(first);
        }
        assertThatThrownBy(() -> first.range(1)).hasMessage("The session is closed.");
        assertThat(condition(() -> Session.builder().master("yarn"))).isEqualTo("UNSUPPORTED_FEATURE");
    }

    @Test
    void changesSettings() {
        session.conf().set("spark.sql.ansi.enabled", false);
        assertThat(rows(session.sql("SELECT 1 / 0"))).isEqualTo("[null]");
        session.conf().unset("spark.sql.ansi.enabled");
        assertThat(session.conf().get("spark.sql.ansi.enabled", "unset")).isEqualTo("unset");
        assertThat(session.conf().get("spark.sql.caseSensitive")).isEqualTo("false");
        assertThat(condition(() -> session.conf().get("nope"))).isEqualTo("SQL_CONF_NOT_FOUND");
        assertThat(rows(session.sql("SET a=b").select("value"))).isEqualTo("[b]");
    }

    @Test
    void countsInRanges() {
        assertThat(Stream.of(session.range(2), session.range(3, 5), session.range(9, 0, -4))
                        .map(Frames::rows))
                .containsExactly("[0] [1]", "[3] [4]", "[9] [5] [1]");
    }

    @Test
    void allStepsOfARunShareOneTimeAndKeepTheirSeeds() throws InterruptedException {
        DataFrame early = session.sql("SELECT current_timestamp() AS first, rand() AS drawn");
        Thread.sleep(5);
        assertThat(early.filter(col("first").equalTo(current_timestamp())).count())
                .isEqualTo(1);
        assertThat(rows(early.select("drawn"))).isEqualTo(rows(early.select("drawn")));
    }

    @Test
    void servesManyThreads() {
        DataFrame cached = session.range(1000).cache();
        List<Long> counts = IntStream.range(0, 64)
                .parallel()
                .mapToObj(n -> {
                    cached.filter(col("id").lt(n)).createTempView("v" + n);
                    return session.table("v" + n).count();
                })
                .toList();
        assertThat(counts).isEqualTo(LongStream.range(0, 64).boxed().toList());
    }
}

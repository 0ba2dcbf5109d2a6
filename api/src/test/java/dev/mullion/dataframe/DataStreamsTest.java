package dev.mullion.dataframe;

import static dev.mullion.functions.col;
import static dev.mullion.functions.max;
import static dev.mullion.functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrame;
import dev.mullion.DataTypes;
import dev.mullion.RDD;
import dev.mullion.Row;
import dev.mullion.columns.setting.Settings;
import dev.mullion.stream.DataStream;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.tuple.Tuple2;
import dev.mullion.stream.watermark.WatermarkStrategy;
import dev.mullion.stream.window.TumblingEventTimeWindows;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataStreamsTest extends Frames {
    record Click(String page, long second) {}

    private final StreamExecutionEnvironment environment = StreamExecutionEnvironment.getExecutionEnvironment();

    @Test
    void aListBecomesADataFrame() {
        DataFrame pairs = session.parallelize(List.of(Tuple2.of("a", 1), Tuple2.of("b", 2)))
                .toDF("letter", "n");
        assertThat(pairs).hasToString("[letter: string, n: int]");
        assertThat(rows(pairs)).isEqualTo("[a,1] [b,2]");
        assertThat(pairs.isStreaming()).isFalse();
    }

    @Test
    void rowsGoThroughAnRddAndBack() {
        RDD<Integer> ids =
                users.rdd().filter(row -> row.getString(1).equals("free")).map(row -> row.getInt(0));
        assertThat(ids.collect()).containsExactly(2, 4);
        assertThat(List.of(ids.count(), ids.reduce(Integer::sum))).containsExactly(2L, 6);
        assertThat(session.range(Long.MAX_VALUE).rdd().take(1)).containsExactly(Row.of(0L));
        assertThat(rows(session.range(30_000)
                        .rdd()
                        .map(row -> row.getLong(0) * 2)
                        .toDF("n")
                        .agg(max("n"))))
                .isEqualTo("[59998]");
        assertThat(session.rdd(ids.keyBy(id -> 0).reduce(Integer::sum)).collect())
                .containsExactly(2, 6);
        assertThat(condition(ids.toDF(DataTypes.parseSchema("id DATE"))::count)).isEqualTo("INVALID_EXTERNAL_TYPE");
    }

    @Test
    void eventTimeReachesTheQueryAndComesBack() {
        DataFrame clicks = session.fromDataStream(clicks(), Click.class, "time");
        assertThat(clicks.isStreaming()).isTrue();
        DataFrame counts = clicks.groupBy(window(col("time"), "10 seconds")).count();
        assertThat(rows(counts.select("count")))
                .as("the click of second 3 is late")
                .isEqualTo("[2] [1] [1]");
        DataStream<Click> sums = clicks.toDataStream(environment, Click.class)
                .windowAll(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .reduce((first, second) -> new Click("all", first.second() + second.second()));
        assertThat(sums.executeAndCollect(9)).map(Click::second).containsExactly(3L, 15L, 21L);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4096})
    void aWatermarkThatComesWithoutAnElementCrossesToo(int batchSize) {
        environment.setBatchSize(batchSize);
        session.conf().set(Settings.BATCH_SIZE, batchSize);
        // The click of second 15 is left out, but it still makes that of second 3 late.
        DataFrame filtered =
                session.fromDataStream(clicks().filter(click -> click.second() != 15), Click.class, "time");
        assertThat(rows(filtered.groupBy(window(col("time"), "10 seconds"))
                        .count()
                        .select("count")))
                .isEqualTo("[2] [1]");
        DataStream<Click> sums = session.fromDataStream(clicks(), Click.class, "time")
                .filter("second != 15")
                .toDataStream(environment, Click.class)
                .windowAll(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .reduce((first, second) -> new Click("all", first.second() + second.second()));
        assertThat(sums.executeAndCollect(9)).map(Click::second).containsExactly(3L, 21L);
    }

    @Test
    void anUpdatingQueryGivesItsWithdrawals() {
        DataFrame counts = session.fromDataStream(environment.setBatchSize(1).fromData("a", "a"), String.class)
                .groupBy("value")
                .count();
        assertThat(condition(() -> counts.toDataStream(environment))).isEqualTo("UNSUPPORTED_FEATURE");
        assertThat(counts.toRetractStream(environment).executeAndCollect(9))
                .containsExactly(
                        Tuple2.of(true, Row.of("a", 1L)),
                        Tuple2.of(false, Row.of("a", 1L)),
                        Tuple2.of(true, Row.of("a", 2L)));
    }

    @Test
    void eventTimeNeedsTimestamps() {
        assertThatThrownBy(session.fromDataStream(environment.fromData("a"), String.class, "time")::collect)
                .hasMessageContaining("has no timestamp");
    }

    private DataStream<Click> clicks() {
        return environment
                .fromData(LongStream.of(1, 2, 15, 3, 21)
                        .mapToObj(second -> new Click("home", second))
                        .toList())
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Click>forMonotonousTimestamps()
                        .withTimestampAssigner((click, earlier) -> click.second() * 1000));
    }
}

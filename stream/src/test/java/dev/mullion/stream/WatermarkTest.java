package dev.mullion.stream;

import static dev.mullion.stream.Jobs.environment;
import static dev.mullion.stream.Jobs.run;
import static dev.mullion.stream.Jobs.sink;
import static dev.mullion.stream.Jobs.times;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.stream.function.SourceFunction;
import dev.mullion.stream.source.ManualSource;
import dev.mullion.stream.time.ManualClock;
import dev.mullion.stream.watermark.Watermark;
import dev.mullion.stream.watermark.WatermarkGenerator;
import dev.mullion.stream.watermark.WatermarkOutput;
import dev.mullion.stream.watermark.WatermarkStrategy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class WatermarkTest {
    private final ManualClock clock = new ManualClock();
    private final StreamExecutionEnvironment env = environment().setClock(clock);

    private static WatermarkStrategy<Long> ascending() {
        return WatermarkStrategy.<Long>forMonotonousTimestamps()
                .withTimestampAssigner(context -> (time, before) -> time);
    }

    @ParameterizedTest
    @CsvSource({"1,1", "2,2", "4096,1", "4096,3"})
    void itMovesAfterEachElementEvenOneThatIsFilteredOut(int batchSize, int parallelism) {
        DataStream<Long> stream = env.setBatchSize(batchSize)
                .setParallelism(parallelism)
                .fromData(10L, 7L, 21L, 15L, 30L, 12L)
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Long>forBoundedOutOfOrderness(Duration.ofMillis(2))
                        .withTimestampAssigner((time, before) -> time))
                .filter(time -> time != 21)
                .flatMap((time, out) -> out.collect(time));
        assertThat(run(times(stream))).containsExactly("10@none", "7@7", "15@18", "30@18", "12@27");
    }

    @Test
    void itDoesNotFallBackAfterARestart() {
        List<String> seen = sink(times(env.setBatchSize(1)
                .fromData(10L, 5L, 6L, 20L, 1L)
                .assignTimestampsAndWatermarks(ascending())
                .uid("time")));
        Restarted.execute(env, "time", clock);
        assertThat(seen).containsExactly("10@none", "5@9", "6@9", "20@9", "1@19");
    }

    @Test
    void aSourceCanGiveBothAndAStrategyReplacesItsWatermark() {
        ManualSource<String> source = new ManualSource<>();
        DataStream<String> stream = env.addSource(source);
        List<String> own = sink(times(stream));
        List<String> replaced =
                sink(times(stream.assignTimestampsAndWatermarks(WatermarkStrategy.forMonotonousTimestamps())));
        JobClient job = env.executeAsync();
        source.send("a", 5);
        source.sendWatermark(8);
        source.sendWatermark(3);
        source.send("b", 9);
        source.finish();
        job.getJobExecutionResult().join();
        assertThat(own).containsExactly("5@none", "9@8");
        assertThat(replaced).containsExactly("5@none", "9@4");
    }

    @Test
    void aGeneratorIsAlsoCalledAtTheInterval() {
        env.getConfig().enableObjectReuse().setAutoWatermarkInterval(50);
        ManualSource<Long> source = new ManualSource<>();
        WatermarkStrategy<Long> followingTheClock =
                WatermarkStrategy.forGenerator(context -> new WatermarkGenerator<>() {
                    @Override
                    public void onEvent(Long event, long timestamp, WatermarkOutput output) {
                        output.emitWatermark(new Watermark(event));
                    }

                    @Override
                    public void onPeriodicEmit(WatermarkOutput output) {
                        output.emitWatermark(new Watermark(clock.millis()));
                    }
                });
        List<String> seen = sink(times(env.addSource(source).assignTimestampsAndWatermarks(followingTheClock)));
        JobClient job = env.executeAsync();
        source.send(3L, 1);
        source.send(3L, 2);
        clock.advance(120);
        source.send(3L, 3);
        source.send(3L, 4);
        source.finish();
        job.getJobExecutionResult().join();
        assertThat(seen).containsExactly("1@none", "2@3", "3@100", "4@120");
    }

    @Test
    void aStreamHoldsAUnionBackUntilItIsIdle() {
        ManualSource<Long> busy = new ManualSource<>();
        ManualSource<Long> quiet = new ManualSource<>();
        List<String> seen = sink(times(env.addSource(busy)
                .assignTimestampsAndWatermarks(ascending())
                .union(env.addSource(quiet)
                        .assignTimestampsAndWatermarks(ascending().withIdleness(Duration.ofSeconds(1))))));
        JobClient job = env.executeAsync();
        quiet.send(5L);
        clock.advance(1);
        busy.send(50L);
        busy.send(60L);
        clock.advance(999);
        busy.send(70L);
        clock.advance(0);
        job.cancel().join();
        assertThat(seen).containsExactly("5@none", "50@none", "60@4", "70@59");
    }

    @Test
    void aGeneratorOrASourceCanDeclareItselfIdle() throws InterruptedException {
        ManualSource<Long> busy = new ManualSource<>();
        ManualSource<Long> switching = new ManualSource<>();
        CountDownLatch resting = new CountDownLatch(1);
        DataStream<Long> silent = env.addSource(new SourceFunction<Long>() {
            @Override
            public void run(SourceContext<Long> context) throws InterruptedException {
                context.markAsTemporarilyIdle();
                resting.countDown();
                new CountDownLatch(1).await();
            }

            @Override
            public void cancel() {}
        });
        WatermarkStrategy<Long> idleAtZero = context -> new WatermarkGenerator<>() {
            @Override
            public void onEvent(Long event, long timestamp, WatermarkOutput output) {
                output.markIdle();
                if (event != 0) {
                    output.markActive();
                }
            }

            @Override
            public void onPeriodicEmit(WatermarkOutput output) {}
        };
        List<String> seen = sink(times(env.addSource(busy)
                .assignTimestampsAndWatermarks(ascending())
                .union(silent, env.addSource(switching).assignTimestampsAndWatermarks(idleAtZero))));
        JobClient job = env.executeAsync();
        resting.await();
        for (long value : new long[] {1, 0}) {
            switching.send(value, value);
            clock.advance(0);
            busy.send(20 - value);
            clock.advance(0);
        }
        job.cancel().join();
        assertThat(seen).containsExactly("1@none", "19@none", "0@none", "20@18");
    }
}

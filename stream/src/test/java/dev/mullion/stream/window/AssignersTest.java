package dev.mullion.stream.window;

import static dev.mullion.stream.window.Timed.all;
import static dev.mullion.stream.window.Timed.listed;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.time.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AssignersTest {
    /** So far out of order that one key has hundreds of windows open, and none of them late. */
    private static final int DISORDER = 4000;

    @ParameterizedTest
    @CsvSource({"10, 10, 0", "25, 10, 3", "7, 10, -4", "200, 3, 0"})
    void slidingWindowsHoldWhatLiesInThem(long size, long slide, long offset) {
        List<Long> times = scattered(size);
        List<String> expected = new ArrayList<>();
        for (long start = offset - 3000 * slide; start < 4 * DISORDER; start += slide) {
            TimeWindow window = new TimeWindow(start, start + size);
            List<Long> inside = times.stream()
                    .filter(time -> time >= window.getStart() && time < window.getEnd())
                    .toList();
            if (!inside.isEmpty()) {
                expected.add(Timed.text(window, inside));
            }
        }
        SlidingEventTimeWindows windows = SlidingEventTimeWindows.of(ofMillis(size), ofMillis(slide), ofMillis(offset));
        assertThat(run(times, windows)).isEqualTo(expected);
        assertThat(run(times, new Own(windows))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 8, 20, 45})
    void sessionsEndAtTheGaps(long gap) {
        List<Long> times = scattered(gap);
        List<Long> sorted = times.stream().sorted().toList();
        List<String> expected = new ArrayList<>();
        for (int from = 0, to = 1; to <= sorted.size(); to++) {
            if (to == sorted.size() || sorted.get(to) - sorted.get(to - 1) > gap) {
                expected.add(Timed.text(
                        new TimeWindow(sorted.get(from), sorted.get(to - 1) + gap), sorted.subList(from, to)));
                from = to;
            }
        }
        assertThat(run(times, EventTimeSessionWindows.withGap(ofMillis(gap)))).isEqualTo(expected);
        assertThat(run(times, new OwnSessions(gap))).isEqualTo(expected);
    }

    @Test
    void ownWindowsMayShareAnEnd() {
        assertThat(all(listed(Timed.of(1, 2, 1, 3, 2).windowAll(new UntilTen()))))
                .containsExactlyInAnyOrder("1..10[1, 1]", "2..10[2, 2]", "3..10[3]");
    }

    @ParameterizedTest
    @CsvSource({
        "America/New_York, 2024-03-11T03:59:59.999Z, 2024-03-10T05:00:00Z, 23",
        "America/New_York, 2024-11-03T04:00:00Z, 2024-11-03T04:00:00Z, 25",
        "Asia/Kolkata, 1969-12-31T18:29:59Z, 1969-12-30T18:30:00Z, 24",
        "America/Sao_Paulo, 2018-11-04T12:00:00Z, 2018-11-04T03:00:00Z, 23"
    })
    void daysStartAtMidnightInTheirZone(String zone, Instant time, Instant start, int hours) {
        long end = start.plus(Duration.ofHours(hours)).toEpochMilli();
        assertThat(all(listed(Timed.of(time.toEpochMilli(), end).windowAll(DayWindows.of(zone)))))
                .hasSize(2)
                .startsWith(start.toEpochMilli() + ".." + end + "[" + time.toEpochMilli() + "]");
    }

    @Test
    void aGlobalWindowCanFireWhenTheInputEnds() {
        assertThat(all(Timed.of(1, 2, 30)
                        .windowAll(GlobalWindows.createWithEndOfStreamTrigger())
                        .reduce(Long::sum)))
                .containsExactly(33L);
    }

    @Test
    void refusesWindowsThatMakeNoSense() {
        assertThatThrownBy(() -> TumblingEventTimeWindows.of(Duration.ofNanos(5)))
                .hasMessageContaining("at least 1 ms");
        assertThatThrownBy(() -> TumblingEventTimeWindows.of(ofMillis(5), ofMillis(-5)))
                .hasMessageContaining("offset");
        assertThatThrownBy(() -> SlidingEventTimeWindows.of(Duration.ofDays(1), ofMillis(1)))
                .hasMessageContaining("longer slide");
        assertThatThrownBy(() -> DayWindows.of("Mars/Olympus")).hasMessageContaining("not a time zone");
        assertThatThrownBy(() -> Timed.of(1).countWindowAll(0)).hasMessageContaining("0 elements");
        assertThatThrownBy(() -> all(listed(Timed.of(1).windowAll(EventTimeSessionWindows.withDynamicGap(time -> 0)))))
                .hasMessageContaining("gap must be at least 1 ms");
    }

    @Test
    void explainsAnElementWithoutAUsableTimestamp() {
        assertThatThrownBy(() -> all(StreamExecutionEnvironment.getExecutionEnvironment()
                        .fromData(1)
                        .timeWindowAll(Time.seconds(1))
                        .sum(0)))
                .hasMessageContainingAll("TumblingEventTimeWindows", "assignTimestampsAndWatermarks");
        assertThatThrownBy(() -> all(Timed.of(1)
                        .countWindowAll(1)
                        .sum(0)
                        .timeWindowAll(Time.seconds(1))
                        .sum(0)))
                .hasMessageContaining("count or global window");
    }

    private static List<Long> scattered(long seed) {
        Random random = new Random(seed);
        return LongStream.range(0, 600)
                .mapToObj(i -> 20 * i - 1000 - random.nextInt(DISORDER))
                .toList();
    }

    private static List<String> run(List<Long> times, WindowAssigner<Object, TimeWindow> assigner) {
        return all(listed(Timed.of(StreamExecutionEnvironment.getExecutionEnvironment(), DISORDER, times)
                .windowAll(assigner)));
    }

    private abstract static class InEventTime extends WindowAssigner<Object, TimeWindow> {
        @Override
        public Trigger<Object, TimeWindow> getDefaultTrigger() {
            return EventTimeTrigger.create();
        }

        @Override
        public boolean isEventTime() {
            return true;
        }
    }

    private static final class Own extends InEventTime {
        private final AlignedWindows windows;

        Own(AlignedWindows windows) {
            this.windows = windows;
        }

        @Override
        public Collection<TimeWindow> assignWindows(Object element, long timestamp, WindowAssignerContext context) {
            return windows.windowsAt(timestamp).reversed();
        }
    }

    private static final class UntilTen extends InEventTime {
        @Override
        public Collection<TimeWindow> assignWindows(Object element, long timestamp, WindowAssignerContext context) {
            return List.of(new TimeWindow(timestamp, 10));
        }
    }

    private static final class OwnSessions extends MergingWindowAssigner<Object, TimeWindow> {
        private final long gap;

        OwnSessions(long gap) {
            this.gap = gap;
        }

        @Override
        public Collection<TimeWindow> assignWindows(Object element, long timestamp, WindowAssignerContext context) {
            return List.of(new TimeWindow(timestamp, timestamp + gap));
        }

        @Override
        public void mergeWindows(Collection<TimeWindow> windows, MergeCallback<TimeWindow> callback) {
            TimeWindow.mergeWindows(windows, callback);
        }

        @Override
        public Trigger<Object, TimeWindow> getDefaultTrigger() {
            return PurgingTrigger.of(EventTimeTrigger.create());
        }

        @Override
        public boolean isEventTime() {
            return true;
        }
    }
}

package dev.mullion.stream.window;

import dev.mullion.stream.AllWindowedStream;
import dev.mullion.stream.DataStream;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.watermark.WatermarkStrategy;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;

/** Streams of numbers that are their own timestamps. */
final class Timed {
    private Timed() {}

    static DataStream<Long> of(StreamExecutionEnvironment environment, long disorder, List<Long> times) {
        return environment
                .fromData(times)
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Long>forBoundedOutOfOrderness(Duration.ofMillis(disorder))
                                .withTimestampAssigner((time, previous) -> time));
    }

    static DataStream<Long> of(long... times) {
        return of(
                StreamExecutionEnvironment.getExecutionEnvironment(),
                0,
                LongStream.of(times).boxed().toList());
    }

    static <T> List<T> all(DataStream<T> stream) {
        return stream.executeAndCollect(Integer.MAX_VALUE);
    }

    /** Each window as its bounds and its sorted elements. */
    static <T> DataStream<String> listed(AllWindowedStream<T, TimeWindow> windows) {
        return windows.apply((window, values, out) -> out.collect(text(window, values)));
    }

    static String text(TimeWindow window, Iterable<?> values) {
        return window.getStart() + ".." + window.getEnd()
                + StreamSupport.stream(values.spliterator(), false).sorted().toList();
    }
}

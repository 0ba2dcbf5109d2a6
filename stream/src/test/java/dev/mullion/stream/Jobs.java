package dev.mullion.stream;

import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.ProcessFunction;
import dev.mullion.stream.watermark.WatermarkStrategy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Ways to run a small job in a test. */
final class Jobs {
    private Jobs() {}

    /** An element with a key, a time and a value. */
    record Event(String key, long time, int value) {}

    static StreamExecutionEnvironment environment() {
        return StreamExecutionEnvironment.getExecutionEnvironment();
    }

    static <T> List<T> run(DataStream<T> stream) {
        List<T> elements = sink(stream);
        stream.getExecutionEnvironment().execute();
        return elements;
    }

    /** The list that the stream's elements go to once the job runs. */
    static <T> List<T> sink(DataStream<T> stream) {
        List<T> elements = Collections.synchronizedList(new ArrayList<>());
        stream.addSink(elements::add);
        return elements;
    }

    static DataStream<Event> timed(DataStream<Event> events, long outOfOrderness) {
        return events.assignTimestampsAndWatermarks(
                WatermarkStrategy.<Event>forBoundedOutOfOrderness(Duration.ofMillis(outOfOrderness))
                        .withTimestampAssigner((event, before) -> event.time()));
    }

    /** For each element, its timestamp and the watermark that it meets, as {@code 7@5}. */
    static <T> DataStream<String> times(DataStream<T> stream) {
        return stream.process(new Times<T>());
    }

    private static final class Times<T> extends ProcessFunction<T, String> {
        @Override
        public void processElement(T value, Context context, Collector<String> out) {
            long watermark = context.timerService().currentWatermark();
            out.collect(context.timestamp() + "@" + (watermark == Long.MIN_VALUE ? "none" : watermark));
        }
    }
}

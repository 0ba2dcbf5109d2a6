package dev.mullion.benchmarks.lambda;

import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.function.SourceFunction;
import dev.mullion.stream.watermark.WatermarkStrategy;
import dev.mullion.stream.window.TumblingEventTimeWindows;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code benchmarks/run latency}. */
@Command(
        name = "benchmarks/run latency",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = {
            "Feeds tumbling windows of 100 ms at a steady rate, and times each result from the moment",
            "at which the event that closes its window was due. A stall of the source therefore counts."
        })
public final class Latency implements Callable<Integer> {
    private static final Duration WINDOW = Duration.ofMillis(100);
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    @Option(names = "--rate", description = "Events a second, a multiple of 10.")
    private int rate = 100_000;

    @Option(names = "--keys", description = "How many keys there are.")
    private int keys = 10_000;

    @Option(names = "--warm-up", description = "Seconds that are not counted.")
    private int warmUp = 5;

    @Option(names = "--seconds", description = "Seconds that are counted.")
    private int seconds = 30;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Latency()).execute(arguments));
    }

    @Override
    public Integer call() {
        long[] nanos = measure(rate, keys, warmUp, seconds);
        System.out.printf(
                Locale.ROOT,
                "%,d events a second, %,d keys, %,d results: median %.2f ms, p99 %.2f ms, worst %.2f ms%n",
                rate,
                keys,
                nanos.length,
                millis(nanos, 0.5),
                millis(nanos, 0.99),
                millis(nanos, 1));
        return 0;
    }

    /** The delay of each counted result, in rising order. */
    static long[] measure(int rate, int keys, int warmUp, int seconds) {
        Delays.reset(Math.toIntExact((long) rate * seconds));
        long from = warmUp * 1000L;
        long until = from + seconds * 1000L;
        StreamExecutionEnvironment environment = StreamExecutionEnvironment.getExecutionEnvironment();
        environment
                .addSource(new SteadySource(rate, keys, (long) rate * (warmUp + seconds) + 1))
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Event>forMonotonousTimestamps()
                        .withTimestampAssigner((event, previous) -> event.time))
                .keyBy(event -> event.key)
                .window(TumblingEventTimeWindows.of(WINDOW))
                .reduce(Event::plus)
                .addSink(result -> {
                    if (result.time >= from && result.time < until) {
                        Delays.add((result.time / WINDOW.toMillis() + 1) * WINDOW.toMillis() * NANOS_PER_MILLI);
                    }
                });
        environment.execute();
        return Delays.sorted();
    }

    private static double millis(long[] sorted, double quantile) {
        return sorted[(int) Math.ceil(quantile * sorted.length) - 1] / (double) NANOS_PER_MILLI;
    }

    /** Static, because the engine copies the source and the sink. */
    private static final class Delays {
        private static volatile long start;
        private static long[] nanos = {};
        private static int count;

        private Delays() {}

        static synchronized void reset(int capacity) {
            nanos = new long[capacity];
            count = 0;
        }

        static synchronized void add(long due) {
            nanos[count++] = System.nanoTime() - start - due;
        }

        static synchronized long[] sorted() {
            return Arrays.stream(nanos, 0, count).sorted().toArray();
        }
    }

    /** An event's time is when it is due, counted from the start. */
    private record SteadySource(int rate, int keys, long events) implements SourceFunction<Event> {
        @Override
        public void run(SourceContext<Event> context) {
            long start = System.nanoTime();
            Delays.start = start;
            for (long index = 0; index < events; index++) {
                long due = index * NANOS_PER_SECOND / rate;
                for (long now = System.nanoTime(); now - start < due; now = System.nanoTime()) {
                    LockSupport.parkNanos(due - (now - start));
                }
                context.collect(new Event(Math.floorMod(Workload.scramble(index), keys), due / NANOS_PER_MILLI, 1));
            }
        }

        @Override
        public void cancel() {}
    }
}

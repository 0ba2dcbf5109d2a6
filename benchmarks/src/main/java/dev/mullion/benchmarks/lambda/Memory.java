package dev.mullion.benchmarks.lambda;

import dev.mullion.stream.KeyedStream;
import dev.mullion.stream.StreamExecutionEnvironment;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code benchmarks/run memory}. */
@Command(
        name = "benchmarks/run memory",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = {
            "Feeds tumbling, sliding and session windows with keys that come and go, 10,000 at a time,",
            "and prints the heap in use after a full collection at each tenth of the events."
        })
public final class Memory implements Callable<Integer> {
    private static final int LIVE_KEYS = 10_000;
    private static final int EVENTS_PER_KEY = 20;
    private static final int SAMPLES = 10;

    @Option(names = "--events", description = "How many events there are.")
    private long events = 100_000_000;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Memory()).execute(arguments));
    }

    @Override
    public Integer call() {
        Workload work = new Workload(Workload.Kind.TUMBLING, LIVE_KEYS, events);
        StreamExecutionEnvironment environment = StreamExecutionEnvironment.getExecutionEnvironment();
        KeyedStream<Event, Long> keyed =
                MullionJobs.byKey(environment.fromSequence(1, events).map(index -> next(work, index)));
        for (Workload.Kind kind : List.of(Workload.Kind.TUMBLING, Workload.Kind.SLIDING, Workload.Kind.SESSION)) {
            MullionJobs.results(kind, keyed).addSink(result -> Tally.add(result.value));
        }
        environment.execute();
        System.out.println(Tally.take().getFirst().getFirst() + " results");
        return 0;
    }

    private static Event next(Workload work, long index) {
        if (index % Math.max(1, work.events() / SAMPLES) == 0) {
            System.gc();
            long used = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
            System.out.printf(Locale.ROOT, "%,15d events %8.1f MB%n", index, used / 1e6);
        }
        Event event = work.event(index);
        event.key += index / EVENTS_PER_KEY;
        return event;
    }
}

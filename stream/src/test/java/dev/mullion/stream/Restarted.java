package dev.mullion.stream;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BatchBytes;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.local.LocalRunner;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.stream.runtime.Elements;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Stands in for an operator. After every batch it restores the state's bytes into one, two or three new instances. */
final class Restarted implements Operator {
    private final Node.Apply node;
    private final OperatorContext context;
    private final Queue<Batch> output = new ArrayDeque<>();
    private List<Operator> instances;
    private int restarts;

    private Restarted(Node.Apply node, OperatorContext context) {
        this.node = node;
        this.context = new Several(context);
        instances = List.of(node.factory().create(this.context));
    }

    /** Executes the environment's job, in which the operator with that uid is restarted again and again. */
    static void execute(StreamExecutionEnvironment environment, String uid, Clock clock) {
        Job job = environment.takeJob();
        try (LocalRunner runner = new LocalRunner(clock)) {
            runner.run(new Job(wrap(job.root(), uid), job.settings(), false), unread -> {});
        }
    }

    private static Node wrap(Node node, String uid) {
        return switch (node) {
            case Node.Concat concat ->
                new Node.Concat(
                        concat.nodes().stream().map(part -> wrap(part, uid)).toList());
            case Node.Apply apply ->
                new Node.Apply(
                        apply.id(),
                        apply.id().equals(uid) ? context -> new Restarted(apply, context) : apply.factory(),
                        apply.inputs().stream()
                                .map(input -> new Node.Input(wrap(input.from(), uid), input.exchange()))
                                .toList());
            default -> node;
        };
    }

    @Override
    public void push(int input, Batch batch) {
        boolean isKeyed = batch.width() > Elements.HASHES;
        int[] groups = isKeyed ? KeyGroups.of(batch.select(Elements.HASHES)) : new int[batch.size()];
        for (int i = 0; i < instances.size(); i++) {
            int instance = i;
            int[] rows = IntStream.range(0, groups.length)
                    .filter(row -> groups[row] % instances.size() == instance)
                    .toArray();
            instances.get(i).push(input, batch.keep(rows, 0, rows.length));
        }
        drain();
        List<Operator> next = Stream.generate(() -> node.factory().create(context))
                .limit(isKeyed ? 1 + ++restarts % 3 : 1)
                .toList();
        for (Operator instance : instances) {
            instance.snapshot(
                    (group, rows) -> next.get(group % next.size()).restore(BatchBytes.read(BatchBytes.write(rows))));
        }
        instances = next;
    }

    @Override
    public long watermark(long watermark) {
        instances.forEach(instance -> instance.watermark(watermark));
        drain();
        return NO_WATERMARK;
    }

    @Override
    public long nextTimer() {
        return instances.stream().mapToLong(Operator::nextTimer).min().orElseThrow();
    }

    @Override
    public void onTime(long now) {
        instances.forEach(instance -> instance.onTime(now));
        drain();
    }

    @Override
    public Batch poll() {
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {
        throw new AssertionError();
    }

    @Override
    public void restore(Batch state) {
        throw new AssertionError();
    }

    private void drain() {
        for (Operator instance : instances) {
            Stream.generate(instance::poll).takeWhile(Objects::nonNull).forEachOrdered(output::add);
        }
    }

    /** Says that there are several instances, so that each gets its own copy of a function. */
    private record Several(OperatorContext real) implements OperatorContext {
        @Override
        public Settings settings() {
            return real.settings();
        }

        @Override
        public int instances() {
            return 3;
        }

        @Override
        public int instance() {
            return real.instance();
        }

        @Override
        public MemoryAccount memory() {
            return real.memory();
        }

        @Override
        public int batchSize() {
            return real.batchSize();
        }

        @Override
        public Clock clock() {
            return real.clock();
        }

        @Override
        public UnparsedValues unparsed() {
            return real.unparsed();
        }

        @Override
        public <T> T shared(Class<T> type, Supplier<T> make) {
            return real.shared(type, make);
        }

        @Override
        public void sideOutput(int tag, Batch rows) {
            real.sideOutput(tag, rows);
        }

        @Override
        public void dropLate(Batch rows) {
            real.dropLate(rows);
        }

        @Override
        public void markIdle() {
            real.markIdle();
        }
    }
}

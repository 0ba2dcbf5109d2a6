package dev.mullion.engine.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Splits;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The context of one operator instance. It keeps side outputs until the runner collects them. */
final class LocalContext implements OperatorContext {
    /** Rows for a side output. */
    record Tagged(int tag, Batch rows) {}

    private final Environment environment;
    private final int instance;
    private final int instances;
    private final @Nullable AtomicReference<@Nullable Object> shared;
    final Queue<Tagged> sideOutputs = new ArrayDeque<>();
    boolean wentIdle;

    /** In a batch job, whoever takes the instance's rows. */
    Part.@Nullable Sink asker;

    Set<SourceStatus> sources = Set.of();

    private String stepId = "";

    private LocalContext(
            Environment environment, int instance, int instances, @Nullable AtomicReference<@Nullable Object> shared) {
        this.environment = environment;
        this.instance = instance;
        this.instances = instances;
        this.shared = shared;
    }

    /** The contexts of all the instances of a step. */
    static List<LocalContext> of(Node.Apply node, int instances, Environment environment) {
        AtomicReference<@Nullable Object> shared =
                node.inputs().getLast().exchange() instanceof Exchange.Broadcast ? new AtomicReference<>() : null;
        List<LocalContext> contexts = IntStream.range(0, instances)
                .mapToObj(instance -> new LocalContext(environment, instance, instances, shared))
                .toList();
        contexts.forEach(context -> context.stepId = node.id());
        return contexts;
    }

    /** The context of an instance that shares nothing. */
    static LocalContext alone(Environment environment) {
        return new LocalContext(environment, 0, 1, null);
    }

    @Override
    public int batchSize() {
        return environment.batchSize();
    }

    @Override
    public int instance() {
        return instance;
    }

    @Override
    public int instances() {
        return instances;
    }

    @Override
    public Clock clock() {
        return environment.clock();
    }

    @Override
    public MemoryAccount memory() {
        return environment.memory();
    }

    @Override
    public void checkWanted() {
        if (asker != null) {
            asker.checkWanted();
        }
    }

    @Override
    public UnparsedValues unparsed() {
        return environment.unparsed();
    }

    @Override
    public <T> T shared(Class<T> type, Supplier<T> make) {
        if (shared == null) {
            return make.get();
        }
        synchronized (shared) {
            return type.cast(Objects.requireNonNull(shared.updateAndGet(made -> made == null ? make.get() : made)));
        }
    }

    @Override
    public void sideOutput(int tag, Batch rows) {
        sideOutputs.add(new Tagged(tag, rows));
    }

    @Override
    public void dropLate(Batch rows) {
        environment.lateRows().add(rows.size());
        sideOutput(LATE, rows);
    }

    @Override
    public void markIdle() {
        wentIdle = true;
    }

    @Override
    public long heldMillis() {
        return sources.stream().mapToLong(SourceStatus::heldMillis).sum();
    }

    @Override
    public Settings settings() {
        return environment.settings();
    }

    @Override
    public Splits splits() {
        return sources.size() == 1 ? sources.iterator().next().splits : Splits.ONE;
    }

    @Override
    public long latestCheckpoint() {
        Checkpoints checkpoints = environment.checkpoints();
        return checkpoints == null ? 0 : checkpoints.folder().latestNumber();
    }

    @Override
    public @Nullable String durableId() {
        Checkpoints checkpoints = environment.checkpoints();
        return checkpoints == null
                ? null
                : UUID.nameUUIDFromBytes((checkpoints.folder().jobId() + stepId).getBytes(UTF_8))
                        .toString();
    }

    @Override
    public void requestCheckpoint() {
        environment.requestCheckpoint();
    }
}

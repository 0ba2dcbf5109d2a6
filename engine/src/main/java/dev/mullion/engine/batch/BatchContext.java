package dev.mullion.engine.batch;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The context of one operator instance of a batch job, which has no side outputs. */
final class BatchContext implements OperatorContext {
    private final Environment environment;
    private final int instance;
    private final int instances;
    private final @Nullable AtomicReference<@Nullable Object> shared;
    /** Whoever takes the instance's rows. */
    Part.@Nullable Sink asker;

    private BatchContext(
            Environment environment, int instance, int instances, @Nullable AtomicReference<@Nullable Object> shared) {
        this.environment = environment;
        this.instance = instance;
        this.instances = instances;
        this.shared = shared;
    }

    /** The contexts of all the instances of a step. */
    static List<BatchContext> of(Node.Apply node, int instances, Environment environment) {
        AtomicReference<@Nullable Object> shared =
                node.inputs().getLast().exchange() instanceof Exchange.Broadcast ? new AtomicReference<>() : null;
        return IntStream.range(0, instances)
                .mapToObj(instance -> new BatchContext(environment, instance, instances, shared))
                .toList();
    }

    /** The context of an instance that shares nothing. */
    static BatchContext alone(Environment environment) {
        return new BatchContext(environment, 0, 1, null);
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
        return environment.progress().unparsed();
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
    public void sideOutput(int tag, Batch rows) {}

    @Override
    public void dropLate(Batch rows) {
        environment.progress().lateRows().add(rows.size());
    }

    @Override
    public void countWritten(int rows) {
        environment.progress().writtenRows().add(rows);
    }

    @Override
    public void markIdle() {}

    @Override
    public Settings settings() {
        return environment.settings();
    }
}

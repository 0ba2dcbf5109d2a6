package dev.mullion.engine.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Meter;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Splits;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The context of one instance of a stream's step. It keeps side outputs until its vertex collects them. */
final class StreamContext implements OperatorContext {
    /** Rows for a side output. */
    record Tagged(int tag, Batch rows) {}

    final Queue<Tagged> sideOutputs = new ArrayDeque<>();
    boolean wentIdle;

    private final Host host;
    private final String stepId;
    private final Meter meter;
    private final MemoryAccount memory;
    private final Set<SourceStatus> sources;
    private final int batchSize;
    private final int instance;
    private final int instances;

    /** It is the context number {@code own} of the {@code count} that the step has in the host's lane. */
    StreamContext(Host host, String stepId, Meter meter, Set<SourceStatus> sources, int own, int count) {
        this.host = host;
        this.stepId = stepId;
        this.meter = meter;
        memory = host.memory().countingOn(meter.memory());
        this.sources = sources;
        batchSize = host.settings().batchSize();
        instance = host.lane().number() * count + own;
        instances = host.lane().count() * count;
    }

    @Override
    public int batchSize() {
        return batchSize;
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
        return host.clock();
    }

    @Override
    public Settings settings() {
        return host.settings();
    }

    @Override
    public MemoryAccount memory() {
        return memory;
    }

    @Override
    public UnparsedValues unparsed() {
        return host.progress().unparsed();
    }

    /** A step with a broadcast input has one instance in its lane, and so no one to share with. */
    @Override
    public <T> T shared(Class<T> type, Supplier<T> make) {
        return make.get();
    }

    @Override
    public void sideOutput(int tag, Batch rows) {
        sideOutputs.add(new Tagged(tag, rows));
    }

    @Override
    public void dropLate(Batch rows) {
        host.progress().lateRows().add(rows.size());
        meter.lateRows().add(rows.size());
        sideOutput(LATE, rows);
    }

    @Override
    public void countWritten(int rows) {
        host.progress().writtenRows().add(rows);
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
    public Splits splits() {
        return sources.size() == 1 ? sources.iterator().next().splits : Splits.ONE;
    }

    @Override
    public long checkpoint() {
        return host.checkpoint();
    }

    @Override
    public @Nullable String durableId() {
        String job = host.jobId();
        return job == null
                ? null
                : UUID.nameUUIDFromBytes((job + stepId).getBytes(UTF_8)).toString();
    }

    @Override
    public void requestCheckpoint() {
        host.requestCheckpoint();
    }
}

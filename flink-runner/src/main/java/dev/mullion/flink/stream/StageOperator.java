package dev.mullion.flink.stream;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.checkpoint.StepRecord;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.Lane;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.stream.Snapshots;
import dev.mullion.engine.stream.SourceStatus;
import dev.mullion.flink.resident.Closing;
import dev.mullion.flink.task.Counters;
import dev.mullion.flink.task.TaskFailures;
import dev.mullion.flink.wire.ResultChunks;
import dev.mullion.flink.wire.RoutedBatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.SavepointType;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.operators.coordination.OperatorEvent;
import org.apache.flink.runtime.operators.coordination.OperatorEventGateway;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFutures;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** Flink's operator for one lane of any stage. It turns Flink's records, timers and checkpoints into those of our graph. */
@SuppressWarnings({"serial", "NullAway.Init"
}) // Only its factory is serialized, and Flink initializes it before any use.
final class StageOperator extends AbstractStreamOperator<byte[]>
        implements OneInputStreamOperator<Object, byte[]>, LaneGraph.Network {
    private final StagePlan plan;
    private final ClassLoader loader = StageOperator.class.getClassLoader();

    private final ResultChunks result = new ResultChunks();
    private final Stage stage;
    private final OperatorEventGateway coordinator;
    private final List<AutoCloseable> resources = new ArrayList<>();
    private Counters counters;
    private LaneHost host;
    private LaneGraph lane;
    private Snapshots snapshots;
    private LaneState stored;
    private @Nullable LaneSource source;
    private long alarm = Clock.NEVER;

    StageOperator(StreamOperatorParameters<byte[]> parameters, StagePlan plan) {
        super(parameters);
        this.plan = plan;
        stage = plan.job().stages().get(plan.stage());
        coordinator = parameters.getOperatorEventDispatcher().getOperatorEventGateway(getOperatorID());
        parameters.getOperatorEventDispatcher().registerEventHandler(getOperatorID(), this::hear);
    }

    @Override
    protected boolean isUsingCustomRawKeyedState() {
        return true;
    }

    /** A record has the rows of many keys. */
    @Override
    @SuppressWarnings("rawtypes") // The signature is Flink's.
    public void setKeyContextElement1(StreamRecord record) {}

    @Override
    public void initializeState(StateInitializationContext context) throws IOException {
        stored = new LaneState(context.getRawKeyedStateInputs());
    }

    @Override
    public void open() {
        // The thread is this task's alone. Libraries look for classes there, and the threads of a source inherit it.
        Thread.currentThread().setContextClassLoader(loader);
        TaskFailures.guard(() -> {
            counters = new Counters(getRuntimeContext());
            host = new LaneHost(
                    plan.job().job().settings(),
                    place(),
                    stored.jobId().orElse(plan.newJobId()),
                    counters.progress(),
                    () -> coordinator.sendEventToCoordinator(new Message.CheckpointWanted()));
            resources.add(host);
            lane = new LaneGraph(plan.job(), plan.stage(), plan.parallelism(), host, new Wire(loader), this);
            try {
                lane.open(host);
            } finally {
                resources.addAll(0, lane.steps().operators());
            }
            lane.showIn(getMetricGroup());
            resume();
        });
        inGraph(() -> {});
        coordinator.sendEventToCoordinator(new Message.Ready(source == null ? List.of() : source.marks()));
    }

    private Lane place() {
        TaskInfo task = getRuntimeContext().getTaskInfo();
        if (task.getNumberOfParallelSubtasks() != stage.lanes(plan.parallelism())) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("Flink has changed the parallelism of %s by itself.", stage.name())
                    .hint("To rescale a job, stop it with a savepoint and resume it with another parallelism.default.");
        }
        return new Lane(task.getIndexOfThisSubtask(), task.getNumberOfParallelSubtasks());
    }

    private void resume() {
        snapshots = new Snapshots(lane.steps(), plan.job().job());
        snapshots.add("stages", plan.job().shape(), new SourceStatus(host.clock()));
        List<Map<String, Long>> marks = stored.marks();
        List<StepRecord> records = stored.restore(snapshots, stage.uid());
        if (host.jobId() != null) {
            // A lane that may get other splits now cannot go by the watermarks of those that it had, nor by their end.
            snapshots.resume(stage.divisible() == null ? records : List.of());
        }
        if (stage.isSource()) {
            source = new LaneSource(lane.steps().entries().getFirst(), host, stage.divisible(), marks);
            resources.addFirst(source::close);
        }
    }

    @Override
    @SuppressWarnings("unchecked") // A source's stage reads nothing but its InboxSource.
    public void processElement(StreamRecord<Object> record) {
        LaneSource own = source;
        if (own == null) {
            RoutedBatch sent = RoutedBatch.fromBytes((byte[]) record.getValue());
            inGraph(() -> lane.receive(sent));
        } else {
            inGraph(() -> own.take((List<Supplier<CompletableFuture<Boolean>>>) record.getValue()));
        }
    }

    private void hear(OperatorEvent event) {
        LaneSource own = requireNonNull(source);
        OperatorEvent message; // Flink has read it with the job's class loader.
        try {
            message = InstantiationUtil.clone(event, loader);
        } catch (IOException | ClassNotFoundException failure) {
            throw new IllegalStateException(failure);
        }
        inGraph(message instanceof Message.Start start ? () -> own.start(start.marks()) : own::stop);
    }

    /** Runs the event, and the timers that are due before and after it. */
    private void inGraph(Runnable event) {
        Runnable work = () -> {
            runTimers();
            event.run();
            runTimers();
        };
        if (host.settings().values().containsKey(RestartStrategyOptions.RESTART_STRATEGY.key())) {
            work.run(); // The user wants another try, as for a function that calls a service.
        } else {
            TaskFailures.guard(work);
        }
        counters.publish();
        long next = lane.steps().nextTimer();
        if (next < alarm) {
            alarm = next;
            getProcessingTimeService()
                    .registerTimer(next, time -> {
                        if (time == alarm) {
                            alarm = Clock.NEVER;
                            inGraph(() -> {});
                        }
                    })
                    .isDone();
        }
    }

    private void runTimers() {
        if (lane.steps().nextTimer() != Clock.NEVER) {
            lane.steps().onTime(host.clock().millis());
        }
    }

    @Override
    public void send(OutputTag<byte[]> edge, RoutedBatch record) {
        output.collect(edge, new StreamRecord<>(record.toBytes()));
    }

    @Override
    public void sendResult(RoutedBatch record) {
        int unused = result.write(record.batch(), chunk -> output.collect(new StreamRecord<>(chunk)));
    }

    @Override
    public void endResult() {
        coordinator.sendEventToCoordinator(new Message.Over());
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) {
        inGraph(() -> {
            if (source != null) {
                source.prepareCheckpoint(checkpoint);
            }
        });
        TaskFailures.guard(lane.steps()::release);
    }

    @Override
    public OperatorSnapshotFutures snapshotState(
            long checkpoint, long time, CheckpointOptions options, CheckpointStreamFactory streams) throws Exception {
        if (options.getCheckpointType() instanceof SavepointType savepoint && savepoint.isSynchronous()) {
            TaskFailures.guard(() -> lane.steps().operators().forEach(Operator::stop));
        }
        return super.snapshotState(checkpoint, time, options, streams);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        String jobId = host.jobId();
        try {
            if (jobId == null) {
                throw Condition.UNSUPPORTED_FEATURE
                        .error("A job without checkpoints cannot take a savepoint.")
                        .hint("Start it with " + Settings.CHECKPOINT_FOLDER + ".");
            }
            host.beginCheckpoint(context.getCheckpointId());
            LaneState.write(
                    context.getRawKeyedOperatorStateOutput(),
                    jobId,
                    snapshots.begin(context.getCheckpointId()),
                    source != null && source.hasPosition(),
                    snapshots);
        } catch (MullionException failure) {
            // Flink would take it for a passing fault of this one checkpoint.
            getContainingTask().getEnvironment().failExternally(new SuppressRestartsException(failure));
            throw failure;
        }
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        super.notifyCheckpointComplete(checkpoint);
        TaskFailures.guard(() -> snapshots.commit(checkpoint));
        if (source != null) {
            source.onComplete(checkpoint);
        }
    }

    @Override
    public void finish() {
        if (source != null) {
            inGraph(source::drain);
        }
        TaskFailures.guard(() -> lane.steps().operators().forEach(Operator::stop));
    }

    @Override
    public void close() throws Exception {
        resources.add(super::close);
        Closing.closeAll(getContainingTask(), resources);
    }
}

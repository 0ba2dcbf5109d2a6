package dev.mullion.flink.batch;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.memory.MemoryBudget;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.flink.resident.Closing;
import dev.mullion.flink.task.TaskFailures;
import dev.mullion.flink.wire.RoutedBatch;
import java.util.List;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.metrics.groups.TaskIOMetricGroup;
import org.apache.flink.runtime.taskmanager.TaskManagerRuntimeInfo;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.TemporaryClassLoaderContext;

/** What the operators of a bounded job have in common: memory, metrics, and the sending of rows. */
@SuppressWarnings("serial") // Flink's base class is serializable, but these are made where they run.
abstract class SubtaskOperator extends AbstractStreamOperator<byte[]> {
    /** All the tasks of a client that run on this TaskManager share it. */
    private static final MemoryBudget BUDGET = new MemoryBudget();

    final Settings settings;
    final MemoryAccount memory;
    final int subtask;

    private final int readers;
    private final Counter rowsIn;
    private final Counter rowsOut;
    private final Counter recordsIn;
    private final Counter recordsOut;

    /** @param readers the most subtasks that a stage which reads this one has */
    SubtaskOperator(StreamOperatorParameters<byte[]> parameters, Settings given, int readers) {
        super(parameters);
        this.readers = readers;
        TaskManagerRuntimeInfo host =
                parameters.getContainingTask().getEnvironment().getTaskManagerInfo();
        subtask = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
        Settings placed = given.values().containsKey(Settings.SPILL_FOLDER)
                ? given
                : given.with(
                        Settings.SPILL_FOLDER, host.getTmpDirectories()[subtask % host.getTmpDirectories().length]);
        int slots = host.getConfiguration().get(TaskManagerOptions.NUM_TASK_SLOTS);
        memory = BUDGET.open(placed.ofExecutor().with(Settings.THREADS, String.valueOf(slots)));
        settings = placed.ofExecutor().with(Settings.THREADS, "1");
        rowsIn = getMetricGroup().counter("rowsIn");
        rowsOut = getMetricGroup().counter("rowsOut");
        getMetricGroup().gauge("spilledBytesOfTaskManager", () -> BUDGET.usage().spilledBytes());
        TaskIOMetricGroup task =
                parameters.getContainingTask().getEnvironment().getMetricGroup().getIOMetricGroup();
        recordsIn = task.getNumRecordsInCounter();
        recordsOut = task.getNumRecordsOutCounter();
    }

    /** Runs Mullion's code, whose libraries look for classes in the thread's loader. */
    final void guard(Runnable work) {
        try (TemporaryClassLoaderContext ignored =
                TemporaryClassLoaderContext.of(getClass().getClassLoader())) {
            TaskFailures.guard(work);
        }
    }

    /** Flink has counted one record. Its web page should show rows instead. */
    final void countReceived(int rows) {
        rowsIn.inc(rows);
        recordsIn.inc(rows - 1L);
    }

    final void countSent(int rows, int records) {
        rowsOut.inc(rows);
        recordsOut.inc((long) rows - records);
    }

    final void sendRows(RoutedBatch routed) {
        send(routed.toBytes());
        countSent(routed.batch().size(), 1);
    }

    final void sendMessage(RoutedBatch routed) {
        send(routed.toBytes());
        countSent(0, 1);
    }

    final void send(byte[] record) {
        output.collect(new StreamRecord<>(record));
    }

    /** Each subtask must know all the parts, also those without rows, to give its own their numbers. */
    final void sendParts(int stage, Batch parts) {
        for (int reader = 0; subtask == 0 && reader < readers; reader++) {
            sendMessage(new RoutedBatch(stage, reader, Messages.PART_COUNT, parts));
        }
    }

    @Override
    public void close() throws Exception {
        Closing.closeAll(getContainingTask(), List.of(super::close, memory));
    }
}

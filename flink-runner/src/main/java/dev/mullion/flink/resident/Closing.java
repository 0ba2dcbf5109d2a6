package dev.mullion.flink.resident;

import org.apache.flink.streaming.runtime.tasks.StreamTask;
import org.apache.flink.util.IOUtils;

/**
 * Closes what an operator holds. If an operator of a task that has failed or was cancelled throws while it closes, Flink
 * ends the whole TaskManager, with the tasks of everyone else. So such a second failure is only logged.
 */
public final class Closing {
    private Closing() {}

    public static void closeAll(StreamTask<?, ?> task, Iterable<AutoCloseable> resources) throws Exception {
        try {
            IOUtils.closeAll(resources, Throwable.class);
        } catch (Throwable failure) {
            if (!task.isFailing() && !task.isCanceled()) {
                throw failure;
            }
            System.getLogger(Closing.class.getName())
                    .log(System.Logger.Level.WARNING, "A task that was stopped has not closed cleanly.", failure);
        }
    }
}

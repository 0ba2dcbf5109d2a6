package dev.mullion.flink.task;

import dev.mullion.columns.error.MullionException;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.util.SerializedThrowable;

/** Keeps Flink from retrying what would fail again. */
public final class TaskFailures {
    private TaskFailures() {}

    /** Runs Mullion's code. An error in the statement or its data ends the job, and any other failure is Flink's to retry. */
    public static void guard(Runnable work) {
        try {
            work.run();
        } catch (MullionException | StackOverflowError failure) {
            // As bytes, since a JobManager that cannot load the cause would not see this exception either.
            throw new SuppressRestartsException(new SerializedThrowable(failure));
        }
    }
}

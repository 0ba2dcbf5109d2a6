package dev.mullion.flink.task;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.util.FlinkRuntimeException;
import org.apache.flink.util.SerializedThrowable;

/** Keeps Flink from retrying what would fail again. */
public final class TaskFailures {
    private static final Set<String> PASSING_IN_STORES =
            Set.of("STORAGE_ERROR.UNREACHABLE", "STORAGE_ERROR.REQUEST_FAILED");

    /** The SQLSTATEs of a connection that has failed, and of a PostgreSQL that is starting or stopping. */
    private static final Pattern PASSING_IN_DATABASES = Pattern.compile("08...|57P0[123]");

    private TaskFailures() {}

    /** Runs Mullion's code. An error in the statement or its data ends the job, and any other failure is Flink's to retry. */
    public static void guard(Runnable work) {
        try {
            work.run();
        } catch (MullionException | StackOverflowError failure) {
            // As bytes, since a JobManager that cannot load the cause would not see this exception either.
            SerializedThrowable cause = new SerializedThrowable(failure);
            throw failure instanceof MullionException own && mayPass(own.condition())
                    ? new FlinkRuntimeException(cause)
                    : new SuppressRestartsException(cause);
        }
    }

    private static boolean mayPass(Condition condition) {
        return PASSING_IN_STORES.contains(condition.name())
                || (condition.name().startsWith("FAILED_JDBC.")
                        && PASSING_IN_DATABASES.matcher(condition.sqlState()).matches());
    }
}

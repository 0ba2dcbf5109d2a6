package dev.mullion.flink.client;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.flink.resident.ResidentClasses;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import org.apache.flink.runtime.client.JobCancellationException;
import org.apache.flink.runtime.jobmanager.scheduler.NoResourceAvailableException;
import org.apache.flink.util.SerializedThrowable;

/** Turns Flink's long chains of exceptions into one error that names the cause. */
final class ClusterFailures {
    static final Condition TOO_FEW_SLOTS = new Condition("CLUSTER_TOO_FEW_SLOTS", "53000");
    static final Condition WRONG_JAVA = new Condition("CLUSTER_JAVA_VERSION", "08004");
    private static final Condition UNREACHABLE = new Condition("CLUSTER_UNREACHABLE", "08001");
    private static final Condition FAILED = new Condition("CLUSTER_JOB_FAILED", "58000");

    private ClusterFailures() {}

    static CancellationException interrupted() {
        Thread.currentThread().interrupt();
        return new CancellationException("the job's thread was interrupted");
    }

    static MullionException unreachable(String cluster, Throwable failure) {
        Throwable root = chain(failure, ClusterFailures.class.getClassLoader()).getLast();
        return UNREACHABLE
                .error(
                        "No Flink cluster answers at %s: %s.",
                        cluster, root instanceof TimeoutException ? "the request timed out" : firstLine(root))
                .hint("The master is the JobManager's REST address, the one of its web page.")
                .causedBy(failure);
    }

    static RuntimeException ofJob(Throwable failure, Cluster cluster, ClassLoader loader) {
        List<Throwable> chain = chain(failure, loader);
        for (Throwable cause : chain) {
            if (cause instanceof MullionException own) {
                return own;
            }
            if (cause instanceof ResidentClasses.Missing missing) {
                return missing;
            }
            if (cause instanceof StackOverflowError) {
                return FAILED.error("The statement is nested too deeply for the stack of a task on %s.", cluster)
                        .hint("Simplify it, or raise -Xss in Flink's option env.java.opts.taskmanager.");
            }
            if (cause instanceof JobCancellationException) {
                return FAILED.error("The job was cancelled on %s.", cluster).causedBy(failure);
            }
            if (cause instanceof NoResourceAvailableException) {
                return TOO_FEW_SLOTS
                        .error("%s has not given the job the task slots that it needs.", cluster)
                        .hint("Start more TaskManagers, end other jobs, or lower the parallelism.")
                        .causedBy(failure);
            }
            if (cause instanceof UnsupportedClassVersionError) {
                return WRONG_JAVA
                        .error("The Java of %s is too old for the job: %s", cluster, cause.getMessage())
                        .causedBy(failure);
            }
        }
        return FAILED.error("The job has failed on %s: %s", cluster, chain.getLast())
                .hint("Flink's web page has the details.")
                .causedBy(failure);
    }

    private static List<Throwable> chain(Throwable failure, ClassLoader loader) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable cause = failure; cause != null && !chain.contains(cause); cause = cause.getCause()) {
            cause = SerializedThrowable.get(cause, loader);
            chain.add(cause);
        }
        return chain;
    }

    private static String firstLine(Throwable failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), "");
        return message.lines().findFirst().orElse(failure.toString()).replaceFirst("\\.$", "");
    }
}

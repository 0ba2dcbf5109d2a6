package dev.mullion.engine.watch;

import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.JobProgress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Those who follow the jobs of this process, whichever session or stream environment starts them. */
public final class Watchers {
    private static final List<Consumer<WatchedJob>> ALL = new CopyOnWriteArrayList<>();

    private static final ThreadLocal<String> STATEMENT = ThreadLocal.withInitial(() -> "");

    /** Ends a watch, or a naming. */
    public interface Watch extends AutoCloseable {
        @Override
        void close();
    }

    private Watchers() {}

    /** The watcher gets each job just before it runs, on the thread that runs it. */
    public static Watch add(Consumer<WatchedJob> watcher) {
        ALL.add(watcher);
        return () -> ALL.remove(watcher);
    }

    /** Has the jobs that this thread starts go by the statement that they are for. */
    public static Watch naming(String statement) {
        STATEMENT.set(statement);
        return STATEMENT::remove;
    }

    /** Has {@code run} run the job, with meters in its progress if anyone is watching. */
    public static void around(Job job, JobProgress progress, Consumer<JobProgress> run) {
        if (ALL.isEmpty()) {
            run.accept(progress);
            return;
        }
        JobProgress metered = progress.withNewMeters();
        WatchedJob watched = new WatchedJob(job, metered, STATEMENT.get());
        ALL.forEach(watcher -> watcher.accept(watched));
        if (watched.wantsState) {
            metered.meters().wantState();
        }
        try {
            run.accept(metered);
            watched.end(null);
        } catch (RuntimeException | Error failure) {
            watched.end(failure);
            throw failure;
        }
    }
}

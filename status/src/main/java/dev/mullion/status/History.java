package dev.mullion.status;

import dev.mullion.engine.watch.WatchedJob;
import dev.mullion.engine.watch.Watchers;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The jobs that are running and those that ended last, each sampled once a second. */
final class History implements AutoCloseable {
    private static final int MOST_ENDED = 100;

    private final List<JobRecord> running = new ArrayList<>();
    private final Deque<JobRecord> ended = new ArrayDeque<>();
    private final Map<WatchedJob.State, Long> outcomes = new EnumMap<>(WatchedJob.State.class);
    private final Watchers.Watch watch;
    private final Thread sampler;

    History() {
        watch = Watchers.add(this::add);
        sampler = Thread.ofPlatform().name("mullion-status").daemon().start(this::keepSampling);
    }

    /** The running jobs and then the others, the latest first. */
    synchronized List<JobRecord> jobs() {
        settle();
        return Stream.concat(running.reversed().stream(), ended.stream()).toList();
    }

    Optional<JobRecord> find(long number) {
        return jobs().stream().filter(record -> record.job().number() == number).findFirst();
    }

    /** How many jobs are in that state, the forgotten ones too. */
    synchronized long count(WatchedJob.State state) {
        settle();
        return state == WatchedJob.State.RUNNING ? running.size() : outcomes.getOrDefault(state, 0L);
    }

    private synchronized void add(WatchedJob job) {
        job.measureState();
        settle();
        running.add(new JobRecord(job));
    }

    private void settle() {
        for (Iterator<JobRecord> each = running.iterator(); each.hasNext(); ) {
            JobRecord record = each.next();
            if (record.job().state() != WatchedJob.State.RUNNING) {
                each.remove();
                record.sample();
                outcomes.merge(record.job().state(), 1L, Long::sum);
                ended.addFirst(record);
            }
        }
        while (ended.size() > MOST_ENDED) {
            ended.removeLast();
        }
    }

    private void keepSampling() {
        try {
            while (true) {
                Thread.sleep(Duration.ofSeconds(1));
                synchronized (this) {
                    settle();
                    running.forEach(JobRecord::sample);
                }
            }
        } catch (InterruptedException closed) {
            // The page has closed.
        }
    }

    @Override
    public void close() {
        watch.close();
        sampler.interrupt();
    }
}

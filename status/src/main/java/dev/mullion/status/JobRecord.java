package dev.mullion.status;

import dev.mullion.engine.watch.WatchedJob;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** A job, and its figures over its last ten minutes. */
final class JobRecord {
    private static final int MOST_SAMPLES = 600;

    /** @param values one for each {@link Figure}, which is NaN where the job has none */
    record Sample(double seconds, double[] values) {
        double of(Figure figure) {
            return values[figure.ordinal()];
        }
    }

    private final WatchedJob job;
    private final Deque<Sample> samples = new ArrayDeque<>();

    JobRecord(WatchedJob job) {
        this.job = job;
        sample();
    }

    WatchedJob job() {
        return job;
    }

    synchronized List<Sample> samples() {
        return List.copyOf(samples);
    }

    synchronized void sample() {
        double[] values =
                Stream.of(Figure.values()).mapToDouble(figure -> figure.of(job)).toArray();
        samples.addLast(new Sample(Figure.seconds(job.elapsed()), values));
        if (samples.size() > MOST_SAMPLES) {
            samples.removeFirst();
        }
    }
}

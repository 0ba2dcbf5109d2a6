package dev.mullion.status;

import dev.mullion.engine.watch.Figures;
import dev.mullion.engine.watch.WatchedJob;
import java.time.Duration;

/** What is told of every job. The page and /metrics both take their figures from here. */
enum Figure {
    DURATION("Duration", "duration_seconds"),
    ROWS_READ("Rows read", "rows_read_total"),
    WATERMARK_LAG("Watermark lag", "watermark_lag_seconds"),
    LATE_ROWS("Late rows", "late_rows_total"),
    STATE_SIZE("State size", "state_bytes"),
    CHECKPOINTS("Checkpoints", "checkpoints_total"),
    CHECKPOINT_TIME("Last checkpoint took", "last_checkpoint_seconds"),
    PEAK_MEMORY("Peak memory", "peak_memory_bytes"),
    SPILLED("Spilled", "spilled_bytes_total");

    final String title;

    /** The end of its name for Prometheus, which also gives its unit. */
    final String metric;

    Figure(String title, String metric) {
        this.title = title;
        this.metric = metric;
    }

    /** NaN if the job has no such figure. */
    double of(WatchedJob job) {
        if (job.isOnCluster() && this != DURATION && this != LATE_ROWS) {
            return Double.NaN;
        }
        return switch (this) {
            case DURATION -> seconds(job.elapsed());
            case ROWS_READ -> (double) job.rowsRead();
            case WATERMARK_LAG ->
                job.watermark()
                        .map(mark -> seconds(Duration.between(mark, job.start().plus(job.elapsed()))))
                        .orElse(Double.NaN);
            case LATE_ROWS -> job.isStream() ? (double) job.lateRows() : Double.NaN;
            case STATE_SIZE ->
                job.stateBytes().stream().asDoubleStream().findAny().orElse(Double.NaN);
            case CHECKPOINTS -> job.isStream() ? (double) job.checkpoints().count() : Double.NaN;
            case CHECKPOINT_TIME ->
                job.checkpoints().count() > 0 ? seconds(job.checkpoints().last()) : Double.NaN;
            case PEAK_MEMORY ->
                job.isStream() ? Double.NaN : (double) job.memory().peakBytes();
            case SPILLED -> job.isStream() ? Double.NaN : (double) job.memory().spilledBytes();
        };
    }

    /** A value of this figure, for people. */
    String text(double value) {
        if (Double.isNaN(value)) {
            return "–";
        }
        if (metric.contains("seconds")) {
            return Figures.time(Duration.ofSeconds((long) value, (long) (value % 1 * 1e9)));
        }
        return metric.contains("bytes") ? Figures.bytes((long) value) : Figures.count(Math.round(value));
    }

    static double seconds(Duration time) {
        return time.toSeconds() + time.toNanosPart() / 1e9;
    }
}

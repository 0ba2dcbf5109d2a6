package dev.mullion.stream;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;

/** Where and how often a job takes checkpoints. It takes them once it has a folder, and resumes from it by itself. */
public final class CheckpointConfig {
    private final StreamExecutionEnvironment environment;

    CheckpointConfig(StreamExecutionEnvironment environment) {
        this.environment = environment;
    }

    /** A local folder, as a path or a {@code file:} URI, for this job alone. */
    public void setCheckpointStorage(String folder) {
        environment.set(Settings.CHECKPOINT_FOLDER, folder);
    }

    public void setCheckpointInterval(long millis) {
        environment.set(Settings.CHECKPOINT_INTERVAL, String.valueOf(millis));
    }

    /** The least time from the end of one checkpoint to the start of the next. */
    public void setMinPauseBetweenCheckpoints(long millis) {
        environment.set(Settings.CHECKPOINT_PAUSE, String.valueOf(millis));
    }

    /** Has no effect: checkpoints are exactly-once in either mode. */
    public void setCheckpointingMode(CheckpointingMode mode) {}

    /** As {@link #setCheckpointingMode}. */
    public void setCheckpointingConsistencyMode(CheckpointingMode mode) {}

    /** Has no effect: a checkpoint waits behind no queued elements, and is never given up for being slow. */
    public void setCheckpointTimeout(long millis) {}

    /** Has no effect: checkpoints are taken one at a time. */
    public void setMaxConcurrentCheckpoints(int count) {}

    /** Has no effect: a checkpoint that fails stops the job, which can resume from the one before. */
    public void setTolerableCheckpointFailureNumber(int count) {}

    /** Has no effect: no elements are queued between operators, so there is nothing to align. */
    public void enableUnalignedCheckpoints() {}

    /** As {@link #enableUnalignedCheckpoints()}. */
    public void enableUnalignedCheckpoints(boolean enabled) {}

    /** The latest checkpoint is always kept, so any other choice is an error. */
    public void setExternalizedCheckpointRetention(ExternalizedCheckpointRetention retention) {
        if (retention != ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error(
                            "The checkpoint retention %s is not supported: the latest checkpoint is always kept.",
                            retention)
                    .hint("Use RETAIN_ON_CANCELLATION, and delete the folder to start anew.");
        }
    }
}

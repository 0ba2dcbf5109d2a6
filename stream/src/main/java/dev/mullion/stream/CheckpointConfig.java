package dev.mullion.stream;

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
}

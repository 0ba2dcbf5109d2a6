package dev.mullion.stream;

import dev.mullion.columns.setting.Settings;
import java.time.Duration;

/** The settings of checkpoints, for {@link Configuration#set}. */
public final class CheckpointingOptions {
    public static final ConfigOption<String> CHECKPOINTS_DIRECTORY = new ConfigOption<>(Settings.CHECKPOINT_FOLDER);
    public static final ConfigOption<Duration> CHECKPOINTING_INTERVAL =
            new ConfigOption<>(Settings.CHECKPOINT_INTERVAL);
    public static final ConfigOption<Duration> MIN_PAUSE_BETWEEN_CHECKPOINTS =
            new ConfigOption<>(Settings.CHECKPOINT_PAUSE);

    /** Has no effect: checkpoints are files in {@link #CHECKPOINTS_DIRECTORY}, and without that none is taken. */
    public static final ConfigOption<String> CHECKPOINT_STORAGE = new ConfigOption<>("execution.checkpointing.storage");

    private CheckpointingOptions() {}
}

package dev.mullion.engine.local;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.checkpoint.AskedCheckpoints;
import dev.mullion.engine.checkpoint.CheckpointFolder;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The folder of a running job, and the wish for its next checkpoint.
 *
 * @param asked null unless the job's caller decides on checkpoints, and owns the folder
 */
record Checkpoints(
        CheckpointFolder folder,
        Semaphore requests,
        @Nullable AskedCheckpoints asked) implements AutoCloseable {
    static Checkpoints of(AskedCheckpoints asked) {
        return new Checkpoints(asked.folder(), new Semaphore(0), asked);
    }

    static @Nullable Checkpoints of(Settings settings) {
        if (!settings.values().getOrDefault(Settings.RECOVERY_PATH, "").isBlank()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("%s names a savepoint of Flink, and this job does not run there.", Settings.RECOVERY_PATH)
                    .hint("A local job resumes by itself from " + Settings.CHECKPOINT_FOLDER + ".");
        }
        return settings.checkpointFolder()
                .map(folder -> new Checkpoints(CheckpointFolder.open(folder), new Semaphore(0), null))
                .orElse(null);
    }

    @Override
    public void close() {
        folder.close();
    }
}

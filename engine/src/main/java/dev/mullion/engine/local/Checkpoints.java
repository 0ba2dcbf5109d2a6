package dev.mullion.engine.local;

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
        return settings.checkpointFolder()
                .map(folder -> new Checkpoints(CheckpointFolder.open(folder), new Semaphore(0), null))
                .orElse(null);
    }

    @Override
    public void close() {
        folder.close();
    }
}

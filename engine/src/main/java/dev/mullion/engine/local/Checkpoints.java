package dev.mullion.engine.local;

import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.checkpoint.CheckpointFolder;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** The folder of a running job, and the wish for its next checkpoint. */
record Checkpoints(CheckpointFolder folder, Semaphore requests) implements AutoCloseable {
    static @Nullable Checkpoints of(Settings settings) {
        return settings.checkpointFolder()
                .map(folder -> new Checkpoints(CheckpointFolder.open(folder), new Semaphore(0)))
                .orElse(null);
    }

    @Override
    public void close() {
        folder.close();
    }
}

package dev.mullion.engine.local;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * What all the operators of one run have in common.
 *
 * @param checkpoints null for a job without them
 */
record Environment(
        Settings settings,
        int batchSize,
        Executor executor,
        Clock clock,
        MemoryAccount memory,
        UnparsedValues unparsed,
        LongAdder lateRows,
        @Nullable Checkpoints checkpoints) {

    Environment(
            Settings settings,
            Executor executor,
            Clock clock,
            MemoryAccount memory,
            JobProgress progress,
            @Nullable Checkpoints checkpoints) {
        this(
                settings,
                settings.batchSize(),
                executor,
                clock,
                memory,
                progress.unparsed(),
                progress.lateRows(),
                checkpoints);
    }

    void requestCheckpoint() {
        if (checkpoints != null) {
            checkpoints.requests().release();
        }
    }
}

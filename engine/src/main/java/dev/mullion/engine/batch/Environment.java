package dev.mullion.engine.batch;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.LongAdder;

/** What all the operators of one run have in common. */
public record Environment(
        Settings settings,
        int batchSize,
        Executor executor,
        Clock clock,
        MemoryAccount memory,
        UnparsedValues unparsed,
        LongAdder lateRows) {
    public Environment(Settings settings, Executor executor, Clock clock, MemoryAccount memory, JobProgress progress) {
        this(settings, settings.batchSize(), executor, clock, memory, progress.unparsed(), progress.lateRows());
    }
}

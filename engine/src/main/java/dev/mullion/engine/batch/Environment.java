package dev.mullion.engine.batch;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.engine.job.Meter;
import dev.mullion.engine.job.Node;
import java.util.concurrent.Executor;

/** What all the operators of one run have in common, and the meter of the step at hand. */
public record Environment(
        Settings settings,
        int batchSize,
        Executor executor,
        Clock clock,
        MemoryAccount memory,
        JobProgress progress,
        Meter meter) {
    public Environment(Settings settings, Executor executor, Clock clock, MemoryAccount memory, JobProgress progress) {
        this(settings, settings.batchSize(), executor, clock, memory, progress, Meter.unread());
    }

    /** For one step, whose memory is counted on its meter. */
    Environment of(Node step) {
        Meter own = progress.meters().of(step);
        return new Environment(settings, batchSize, executor, clock, memory.countingOn(own.memory()), progress, own);
    }
}

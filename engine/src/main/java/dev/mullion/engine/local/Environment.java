package dev.mullion.engine.local;

import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.LongAdder;

/** What all the operators of one run have in common. */
record Environment(
        Settings settings, int batchSize, Executor executor, Clock clock, UnparsedValues unparsed, LongAdder lateRows) {
    Environment(Settings settings, Executor executor, Clock clock, JobProgress progress) {
        this(settings, settings.batchSize(), executor, clock, progress.unparsed(), progress.lateRows());
    }
}

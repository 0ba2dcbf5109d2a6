package dev.mullion.engine.job;

import dev.mullion.function.kernel.UnparsedValues;
import java.util.concurrent.atomic.LongAdder;

/** Where a running job counts what its report will say. Any thread may read it. */
public record JobProgress(UnparsedValues unparsed, LongAdder lateRows, Meters meters) {
    public JobProgress() {
        this(new UnparsedValues(), new LongAdder(), new Meters());
    }

    public JobReport report() {
        return new JobReport(unparsed, lateRows.sum(), meters.writtenRows());
    }
}

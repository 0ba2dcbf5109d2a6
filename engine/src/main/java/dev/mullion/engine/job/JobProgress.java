package dev.mullion.engine.job;

import dev.mullion.function.kernel.UnparsedValues;
import java.util.concurrent.atomic.LongAdder;

/** Where a running job counts what its report will say. Any thread may read it. */
public record JobProgress(UnparsedValues unparsed, LongAdder lateRows, LongAdder writtenRows, Meters meters) {
    public JobProgress() {
        this(new UnparsedValues(), new LongAdder(), new LongAdder(), new Meters());
    }

    /** Several jobs may count in one progress, but the meters of each are its own. */
    public JobProgress withNewMeters() {
        return new JobProgress(unparsed, lateRows, writtenRows, new Meters());
    }

    public JobReport report() {
        return new JobReport(unparsed, lateRows.sum(), writtenRows.sum());
    }
}

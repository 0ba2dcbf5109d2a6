package dev.mullion;

import dev.mullion.engine.job.JobReport;
import java.util.Optional;

/**
 * What happened in a query that its rows do not show.
 *
 * @param unparsedValues how many values became NULL because a datetime function could not parse them. They are
 *     counted only while {@code spark.sql.ansi.enabled} is not set.
 * @param unparsedExample why one of them was refused
 * @param lateRows how many rows of a stream were dropped because they came behind the watermark
 * @param writtenRows how many rows the statement gave to tables
 */
public record RunReport(long unparsedValues, Optional<String> unparsedExample, long lateRows, long writtenRows) {
    static final RunReport NOTHING = new RunReport(0, Optional.empty(), 0, 0);

    static RunReport of(JobReport report) {
        return new RunReport(
                report.unparsed().count(), report.unparsed().example(), report.lateRows(), report.writtenRows());
    }
}

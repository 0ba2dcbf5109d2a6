package dev.mullion.engine.job;

import dev.mullion.function.kernel.UnparsedValues;

/**
 * What a job has to say beside its rows.
 *
 * @param lateRows the rows that an operator dropped because they came behind the watermark
 * @param writtenRows the rows that the job gave to tables
 */
public record JobReport(UnparsedValues unparsed, long lateRows, long writtenRows) {}

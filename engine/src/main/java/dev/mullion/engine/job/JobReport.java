package dev.mullion.engine.job;

import dev.mullion.function.kernel.UnparsedValues;

/**
 * What a job has to say beside its rows.
 *
 * @param lateRows the rows that an operator dropped because they came behind the watermark
 */
public record JobReport(UnparsedValues unparsed, long lateRows) {}

package dev.mullion.stream;

/**
 * What a job that ran to its end has to say.
 *
 * @param getNetRuntime in milliseconds
 * @param getLateRows the elements that windows and joins left out because they came late, side output or not
 */
public record JobExecutionResult(String getJobName, long getNetRuntime, long getLateRows) {}

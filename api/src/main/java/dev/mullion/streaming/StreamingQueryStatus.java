package dev.mullion.streaming;

/**
 * What a streaming query is doing.
 *
 * @param message such as {@code Waiting for data to arrive}
 * @param isDataAvailable whether the current or last trigger found input
 * @param isTriggerActive whether a trigger is running
 */
public record StreamingQueryStatus(String message, boolean isDataAvailable, boolean isTriggerActive) {}

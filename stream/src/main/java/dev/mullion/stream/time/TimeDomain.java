package dev.mullion.stream.time;

/** The time that a timer follows. */
public enum TimeDomain {
    EVENT_TIME,
    PROCESSING_TIME
}

package dev.mullion.stream.time;

/** The time that {@code timeWindow} and {@code timeWindowAll} follow, in the spelling of Flink 1. */
public enum TimeCharacteristic {
    ProcessingTime,
    EventTime
}

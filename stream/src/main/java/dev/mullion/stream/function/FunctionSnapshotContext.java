package dev.mullion.stream.function;

/** The checkpoint that is being taken. Ids count up from 1, over all runs with one folder. */
public record FunctionSnapshotContext(long getCheckpointId, long getCheckpointTimestamp) {}

package dev.mullion.stream.function;

/** Which instance of which operator a function runs in. */
public record TaskInfo(String getTaskName, int getIndexOfThisSubtask, int getNumberOfParallelSubtasks) {}

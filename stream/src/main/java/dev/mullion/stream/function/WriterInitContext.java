package dev.mullion.stream.function;

/** What a {@link Sink} knows of the instance that it makes a writer for. */
public record WriterInitContext(TaskInfo getTaskInfo) {}

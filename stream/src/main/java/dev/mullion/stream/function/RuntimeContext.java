package dev.mullion.stream.function;

/** What a rich function knows of the job. It has state only behind {@code keyBy}. */
public interface RuntimeContext extends KeyedStateStore {
    TaskInfo getTaskInfo();
}

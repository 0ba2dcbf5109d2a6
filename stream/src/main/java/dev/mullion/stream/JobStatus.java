package dev.mullion.stream;

/** How far a job has come. */
public enum JobStatus {
    RUNNING,
    FINISHED,
    CANCELED,
    FAILED
}

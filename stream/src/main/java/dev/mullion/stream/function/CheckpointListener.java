package dev.mullion.stream.function;

/** A function, source or sink that learns when a checkpoint is on the disk. A source that has ended learns no more. */
public interface CheckpointListener {
    /** A crash can come between a checkpoint and this call, which is then not made up for. */
    void notifyCheckpointComplete(long checkpointId) throws Exception;

    /** Is never called, since a checkpoint that fails stops the job. */
    default void notifyCheckpointAborted(long checkpointId) throws Exception {}
}

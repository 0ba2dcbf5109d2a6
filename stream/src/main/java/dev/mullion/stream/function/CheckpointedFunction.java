package dev.mullion.stream.function;

/**
 * A function, source or sink with state of its own beside that of keys, such as an offset or a buffer. A source's
 * {@link #snapshotState} is called with its {@link SourceFunction.SourceContext#getCheckpointLock checkpoint lock}.
 */
public interface CheckpointedFunction {
    /** Is called before each checkpoint, to bring the lists up to date. */
    void snapshotState(FunctionSnapshotContext context) throws Exception;

    /** Is called once before {@code open} and the first element, also in a job without checkpoints. */
    void initializeState(FunctionInitializationContext context) throws Exception;
}

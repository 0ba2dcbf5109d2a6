package dev.mullion.stream.function;

/** What a {@link CheckpointedFunction} starts from. */
public interface FunctionInitializationContext {
    /** Whether the job has resumed from a checkpoint. */
    boolean isRestored();

    OperatorStateStore getOperatorStateStore();

    /** Only behind {@code keyBy}. */
    KeyedStateStore getKeyedStateStore();
}

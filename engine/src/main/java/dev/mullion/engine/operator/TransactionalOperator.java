package dev.mullion.engine.operator;

/**
 * An operator whose output outlives the job. With checkpoints, {@link #snapshot} prepares the output so far, also after
 * the input has ended, and {@link #commit} makes it visible. No row comes between the two.
 */
public interface TransactionalOperator extends Operator {
    /**
     * Is called in a job with checkpoints, after {@link #restore} and before any row. Commits what the restored snapshot
     * had prepared, unless that is done, and drops what an earlier run wrote after it.
     */
    default void recover() {}

    /** Learns that the checkpoint with the last snapshot is on the disk. */
    default void commit() {}
}

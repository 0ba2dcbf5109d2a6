package dev.mullion.engine.operator;

/**
 * An operator whose output outlives the job. With checkpoints, {@link #snapshot} prepares the output so far, also after
 * the input has ended, and {@link #commit} makes it visible. Rows and further snapshots may come between the two, and
 * the checkpoint of a snapshot may never be completed, so each snapshot holds all that is not yet committed.
 *
 * <p>An instance files its state under {@link OperatorContext#firstKeyGroup}. After a change of the parallelism it is
 * given the state of any number of earlier instances, and answers for those whose first group is now its own.
 */
public interface TransactionalOperator extends Operator {
    /**
     * Is called in a job with checkpoints, after {@link #restore} and before any row. Commits what the restored snapshot
     * had prepared, unless that is done, and drops what an earlier run wrote after it.
     */
    default void recover() {}

    /** Learns that the checkpoint with this number is complete, which settles all the snapshots up to it. */
    default void commit(long checkpoint) {}
}

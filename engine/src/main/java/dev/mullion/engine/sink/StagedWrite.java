package dev.mullion.engine.sink;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.OperatorContext;
import java.io.Serializable;
import java.util.List;

/**
 * A write that takes effect as a whole or not at all. Writers work in parallel where no reader looks, and each hands in
 * receipts that say what it wrote. One committer gets all receipts and makes the work visible. They may be in different
 * processes, and share nothing but this object's fields and the receipts.
 */
public interface StagedWrite extends Serializable {
    /** Stages one part of the rows. */
    interface Writer extends AutoCloseable {
        void write(Batch rows);

        /** Makes what was written last, and describes it. */
        List<String> finish();

        /** Frees what it holds. Without {@link #finish} before it, the job has failed or was cancelled. */
        @Override
        void close();
    }

    /** Exists for as long as the job runs. */
    interface Committer extends AutoCloseable {
        /** Takes the receipts in the order of the rows. There are none if there were no rows. */
        void commit(List<String> receipts);

        /** Removes whatever was staged and not committed, also by writers whose receipts never came. */
        @Override
        void close();
    }

    /** Called when an instance gets its first row. */
    Writer newWriter(OperatorContext context);

    Committer newCommitter();

    /** The answer to {@link WritableTable#stages}. An endless input is refused, since it would never be committed. */
    default List<WritableTable.Stage> stages(WritableTable.Input input) {
        requireEnd(input);
        return List.of(
                new WritableTable.Stage("write", Exchange.FORWARD, context -> new StagingOperator(this, context)),
                new WritableTable.Stage("commit", Exchange.GATHER, context -> new CommitOperator(newCommitter())));
    }

    /** Refuses an endless input to a write that takes effect as a whole. */
    static void requireEnd(WritableTable.Input input) {
        if (input.endless()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("The query never ends, but this table shows new rows only when a write is complete.")
                    .hint("Write a stream to a table that is declared with CREATE TABLE ... WITH (...).");
        }
    }
}

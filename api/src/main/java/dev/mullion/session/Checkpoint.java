package dev.mullion.session;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.planner.analyzer.CheckedQuery;
import java.lang.ref.Cleaner;

/** A query of stored rows. They are freed once nothing refers to them, or sooner by whoever knows that none will read them. */
public record Checkpoint(CheckedQuery query, Rows rows) {
    private static final Cleaner UNUSED = Cleaner.create();

    /** Whatever is built on the query refers to this. */
    public interface Rows {
        /** Frees them as soon as the running jobs have ended. */
        void discard();
    }

    static Checkpoint of(CheckedQuery source, boolean eager, SessionState session, MemoryAccount account) {
        StoredRows rows = new StoredRows(session, source, account, true);
        UNUSED.register(rows, account::close);
        if (eager) {
            rows.compute();
        }
        return new Checkpoint(session.check(() -> rows), rows);
    }
}

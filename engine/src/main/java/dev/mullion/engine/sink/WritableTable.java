package dev.mullion.engine.sink;

import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.planner.catalog.TargetTable;
import java.io.Serializable;
import java.util.List;

/** A table that a job can write. */
public interface WritableTable extends TargetTable {
    /** The changes that a table can take. */
    enum Accepts {
        /** New rows only. */
        APPENDS,
        /** Also updates, if it has a {@link #primaryKey}: an added row is stored under its key, and a withdrawn one deletes it. */
        UPSERTS,
        /** Added and withdrawn rows of any kind. */
        ANY_CHANGES
    }

    /**
     * What a job has to write.
     *
     * @param updates whether each row has one more column, true to add it and false to withdraw it
     * @param streaming whether the rows come over time
     * @param endless whether the rows may never end, so that they must become visible while the job runs
     */
    record Input(boolean updates, boolean streaming, boolean endless) implements Serializable {
        /** The way to a writer that keeps the order of the rows: there is one, or one in each lane of a stream. */
        public Exchange inOrder() {
            return streaming ? Exchange.FORWARD : Exchange.GATHER;
        }
    }

    /** A step of the writing, and the way that rows reach its instances. */
    record Stage(String name, Exchange exchange, OperatorFactory factory) {}

    Accepts accepts();

    /** Positions among the table's columns; empty if it has none. */
    default List<Integer> primaryKey() {
        return List.of();
    }

    /** This table for an append that changes nothing if one with the same id was committed. Without a way to tell, it is written again. */
    default WritableTable once(WriteId id) {
        return this;
    }

    /** The first stage gets the table's columns, each later one the output of the one before, and the last gives no rows. */
    List<Stage> stages(Input input);
}

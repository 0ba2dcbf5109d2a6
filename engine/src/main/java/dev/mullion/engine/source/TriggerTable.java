package dev.mullion.engine.source;

import dev.mullion.columns.error.Condition;
import dev.mullion.engine.clock.Clock;
import java.util.List;

/** A stream of Structured Streaming: its rows are taken a trigger at a time, so only a started query can read it. */
public interface TriggerTable extends StreamTable {
    /** Starts to read for one query, with the fields at these positions of the schema. */
    TriggerSource open(List<Integer> fields, Clock clock);

    @Override
    default long estimatedRows() {
        return Integer.MAX_VALUE;
    }

    @Override
    default StreamSource stream(List<Integer> fields) {
        throw Condition.UNSUPPORTED_FEATURE
                .sub("STREAMING_SOURCE_IN_BATCH_ACTION")
                .error("The stream %s cannot be read by a batch action.", description())
                .hint("Run the query with writeStream().start().");
    }
}

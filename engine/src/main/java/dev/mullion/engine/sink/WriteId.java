package dev.mullion.engine.sink;

import dev.mullion.columns.error.Condition;
import java.io.Serializable;
import java.util.UUID;

/** Names one of a writer's writes, which come in the order of their numbers. Only the last can come again. */
public record WriteId(UUID writer, long number) implements Serializable {
    /** The last number of a writer that has committed nothing. */
    public static final long NONE = -1;

    private static final Condition BEHIND = new Condition("CHECKPOINT_REFUSED.OUTPUT_AHEAD", "55019");

    /** Whether this write is done already, in a target where {@code last} is the writer's last committed number. */
    public boolean isCommitted(long last, Object target) {
        if (last > number) {
            throw BEHIND.error(
                            "%s has the rows of trigger %d of this query, whose checkpoint is at trigger %d.",
                            target, last, number)
                    .hint(
                            "The checkpoint is an old copy, or a copy of it has run. Use the latest, or start anew in an empty folder.");
        }
        return last == number;
    }
}

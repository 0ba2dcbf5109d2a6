package dev.mullion.planner.stream;

import dev.mullion.planner.plan.Join;
import java.util.Optional;

/** Recognizes the joins in which each row of a stream is done with once it has been looked up in a static table. */
public final class StaticJoin {
    private StaticJoin() {}

    /** The join with its stream on the left. Empty for two streams, and where static rows wait for a partner. */
    public static Optional<Join> withStreamOnLeft(Join join, StreamTraits traits) {
        if (!traits.isStream(join.right())) {
            return join.kind().padsRightRows() ? Optional.empty() : Optional.of(join);
        }
        return !traits.isStream(join.left()) && join.kind().hasRightColumns()
                ? withStreamOnLeft(join.mirrored(), traits)
                : Optional.empty();
    }
}

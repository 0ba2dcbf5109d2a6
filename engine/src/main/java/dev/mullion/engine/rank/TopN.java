package dev.mullion.engine.rank;

import dev.mullion.engine.window.Partitioning;
import dev.mullion.function.window.Rank;
import java.io.Serializable;

/**
 * Which rows of each partition a stream's Top-N shows.
 *
 * @param first the least number to show, from 1
 * @param numbered whether the result has the number, so that a row that moves must be replaced
 * @param updating whether the input withdraws rows. Its last column then says which.
 * @param latestFirst whether of rows that tie, the one that came last is the first
 */
public record TopN(
        Partitioning partitioning,
        Rank rank,
        long first,
        long last,
        boolean numbered,
        boolean updating,
        boolean latestFirst)
        implements Serializable {}

package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Vector;

/**
 * Keeps the best key of each group, and tells which rows take the lead. A null key never does, and a group that has
 * met no other is empty.
 */
sealed interface Ranking permits WordRanking, BytesRanking {
    void ensureGroups(int groups);

    /** Offers row {@code i} to group {@code groups[i]}. Lists the rows that led in {@code winners}, and counts them. */
    int add(int[] groups, Vector keys, int[] winners);

    /** Takes the steps of {@link Accumulator#merge}. Lists the steps that led in {@code winners}, and counts them. */
    int merge(int[] into, Ranking source, int[] from, int count, int[] winners);

    /** The best keys, in a form that {@link #add} takes. They are null for empty groups. */
    FlatVector write(int groups);
}

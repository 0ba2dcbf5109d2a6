package dev.mullion.function.aggregate;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;

/** Ranks keys that fit a long. */
final class WordRanking implements Ranking {
    private final long flip;
    private final boolean lastOfTies;

    /** The greatest key after an exclusive or with {@link #flip}. */
    private long[] best = new long[0];

    private boolean[] empty = new boolean[0];

    WordRanking(boolean greatest, boolean lastOfTies) {
        this.flip = greatest ? 0 : -1;
        this.lastOfTies = lastOfTies;
    }

    @Override
    public void ensureGroups(int groups) {
        best = Growth.ensure(best, groups);
        empty = Growth.ensure(empty, groups, true);
    }

    @Override
    public int add(int[] groups, Vector keys, int[] winners) {
        FlatVector flat = keys.flatten();
        long[] words = Sortable.words(flat);
        boolean[] nulls = flat.nulls();
        int count = 0;
        for (int row = 0; row < flat.size(); row++) {
            if ((nulls == null || !nulls[row]) && offer(groups[row], words[row] ^ flip)) {
                winners[count++] = row;
            }
        }
        return count;
    }

    @Override
    public int merge(int[] into, Ranking source, int[] from, int count, int[] winners) {
        WordRanking other = (WordRanking) source;
        int won = 0;
        for (int i = 0; i < count; i++) {
            if (!other.empty[from[i]] && offer(into[i], other.best[from[i]])) {
                winners[won++] = i;
            }
        }
        return won;
    }

    @Override
    public FlatVector write(int groups) {
        long[] keys = new long[groups];
        for (int group = 0; group < groups; group++) {
            keys[group] = best[group] ^ flip;
        }
        return new LongVector(groups, keys, Nulls.ifAny(empty, groups));
    }

    private boolean offer(int group, long key) {
        if (!empty[group] && (lastOfTies ? key < best[group] : key <= best[group])) {
            return false;
        }
        best[group] = key;
        empty[group] = false;
        return true;
    }
}

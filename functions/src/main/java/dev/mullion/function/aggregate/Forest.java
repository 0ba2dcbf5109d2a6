package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.Growth;
import java.util.Arrays;

/**
 * A balanced binary tree for each group, to which leaves are added on the right. Each node has a value that is computed
 * from those below it, and is forgotten when one of them changes.
 */
final class Forest {
    /** No node. */
    static final int NONE = -1;

    /** The value of a node that has to be computed again. All the nodes above it have it too. */
    static final int STALE = Integer.MIN_VALUE;

    private int[] roots = new int[0];
    private int[] parents = new int[0];

    /** A leaf has {@link #NONE} on its left, and its item on its right. */
    private int[] lefts = new int[0];

    private int[] rights = new int[0];
    private int[] leaves = new int[0];
    private int[] values = new int[0];
    private int size;

    void ensureGroups(int groups) {
        roots = Growth.ensure(roots, groups, NONE);
    }

    int size() {
        return size;
    }

    int root(int group) {
        return roots[group];
    }

    int left(int node) {
        return lefts[node];
    }

    int right(int node) {
        return rights[node];
    }

    int value(int node) {
        return values[node];
    }

    void setValue(int node, int value) {
        values[node] = value;
    }

    /** Gives the new leaf. It is paired with the last subtree that is full, as a binary counter carries. */
    int addLeaf(int group, int item) {
        int leaf = add(NONE, item, 1);
        int full = roots[group];
        if (full == NONE) {
            roots[group] = leaf;
            return leaf;
        }
        for (; Integer.bitCount(leaves[full]) > 1; full = rights[full]) {
            leaves[full]++;
        }
        int above = parents[full];
        int fork = add(full, leaf, leaves[full] + 1);
        parents[full] = fork;
        parents[leaf] = fork;
        parents[fork] = above;
        if (above == NONE) {
            roots[group] = fork;
        } else {
            rights[above] = fork;
            forget(above);
        }
        return leaf;
    }

    void forget(int changed) {
        for (int node = changed; node != NONE && values[node] != STALE; node = parents[node]) {
            values[node] = STALE;
        }
    }

    /** Forgets every value, and gives the roots. */
    int[] forgetAll() {
        Arrays.fill(values, STALE);
        return Arrays.stream(roots).filter(root -> root != NONE).toArray();
    }

    private int add(int left, int right, int leafCount) {
        if (size == values.length) {
            parents = Growth.ensure(parents, size + 1);
            lefts = Growth.ensure(lefts, size + 1);
            rights = Growth.ensure(rights, size + 1);
            leaves = Growth.ensure(leaves, size + 1);
            values = Growth.ensure(values, size + 1);
        }
        parents[size] = NONE;
        lefts[size] = left;
        rights[size] = right;
        leaves[size] = leafCount;
        values[size] = STALE;
        return size++;
    }
}

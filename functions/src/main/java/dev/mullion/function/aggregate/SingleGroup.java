package dev.mullion.function.aggregate;

/**
 * Spots the batches whose rows all go to one group, as they do without GROUP BY and often in a time window. Their
 * loop can keep the state in a register, where otherwise each row would wait for the last one's store.
 */
final class SingleGroup {
    private SingleGroup() {}

    static boolean takesAll(int[] groups, int size) {
        if (size == 0 || groups[0] != groups[size - 1]) {
            return false;
        }
        int first = groups[0];
        int differences = 0;
        for (int row = 0; row < size; row++) {
            differences |= groups[row] ^ first;
        }
        return differences == 0;
    }
}

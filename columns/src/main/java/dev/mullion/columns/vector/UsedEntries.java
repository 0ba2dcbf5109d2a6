package dev.mullion.columns.vector;

/** Cuts a dictionary down to the entries that its rows use. */
final class UsedEntries {
    private UsedEntries() {}

    /** The same values: with a dictionary of their own if each entry serves two rows on average, and otherwise flat. */
    static Vector of(DictionaryVector vector) {
        int size = vector.size();
        int[] ids = vector.ids();
        // A table by id, which a small dictionary fits without collisions. A place holds a new id plus one.
        int mask = Integer.highestOneBit(
                                Math.max(1, Math.min(size, vector.dictionary().size())))
                        * 4
                - 1;
        int[] places = new int[mask + 1];
        int[] used = new int[size / 2];
        int[] renumbered = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            int id = ids[row];
            int place = (id * 0x9E3779B1) & mask;
            while (places[place] != 0 && used[places[place] - 1] != id) {
                place = (place + 1) & mask;
            }
            if (places[place] == 0) {
                if (count == used.length) {
                    return vector.dictionary().take(ids, size);
                }
                used[count++] = id;
                places[place] = count;
            }
            renumbered[row] = places[place] - 1;
        }
        return new DictionaryVector(size, vector.dictionary().take(used, count), renumbered);
    }
}

package dev.mullion.engine.rank;

import dev.mullion.columns.key.RowPool;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.IntVector;
import java.util.ArrayList;
import java.util.List;

/** The changes that one batch makes to a Top-N. Withdrawals go first, so that no place is ever taken twice. */
final class Changes {
    private record Change(int row, int number) {}

    private final List<Change> withdrawn = new ArrayList<>();
    private final List<Change> added = new ArrayList<>();

    /** Puts the entry in the result under that number, or for 0 takes it out. */
    void show(Entry entry, int number) {
        if (entry.shown != number) {
            if (entry.shown != 0) {
                withdrawn.add(new Change(entry.row, entry.shown));
            }
            if (number != 0) {
                added.add(new Change(entry.row, number));
            }
            entry.shown = number;
        }
    }

    boolean isEmpty() {
        return withdrawn.isEmpty() && added.isEmpty();
    }

    /** The columns {@code kept} of the changed rows, their numbers and their signs. */
    Batch toBatch(RowPool pool, int[] kept) {
        int size = withdrawn.size() + added.size();
        int[] rows = new int[size];
        int[] numbers = new int[size];
        boolean[] signs = new boolean[size];
        for (int i = 0; i < size; i++) {
            signs[i] = i >= withdrawn.size();
            Change change = signs[i] ? added.get(i - withdrawn.size()) : withdrawn.get(i);
            rows[i] = change.row();
            numbers[i] = change.number();
        }
        return pool.take(rows, size)
                .select(kept)
                .append(new IntVector(size, numbers, null), new BooleanVector(size, signs, null));
    }
}

package dev.mullion.engine.rank;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.function.window.Rank;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of one partition of a Top-N: the leading ones in a list, and where the input updates, the others in a tree. */
final class Leaderboard {
    /** So many rows may join the leaders before those that they pushed out are removed. */
    private static final int SLACK = 32;

    private final TopN spec;
    private final List<Entry> leaders = new ArrayList<>(2);
    /** Rows that move up when a leader is withdrawn. All sort after the leaders. */
    private final @Nullable TreeSet<Entry> reserve;
    /** The key that a new row must not be behind, once it is known. */
    private byte @Nullable [] cutoff;

    private int balancedSize;
    /** The clock's time at which the partition expires. */
    long deadline;
    /** Whether the result may have changed since {@link #publish}. */
    boolean changed;

    Leaderboard(TopN spec) {
        this.spec = spec;
        reserve = spec.updating() ? new TreeSet<>(Entry.ORDER) : null;
    }

    /** Whether a row with this key can ever be shown. */
    boolean admits(Bytes key) {
        if (cutoff == null) {
            return true;
        }
        int order = Arrays.compareUnsigned(key.array(), key.start(), key.end(), cutoff, 0, cutoff.length);
        return order < 0 || (order == 0 && (spec.rank() != Rank.ROW_NUMBER || spec.latestFirst()));
    }

    void add(Entry entry, Changes changes) {
        if (reserve != null && !reserve.isEmpty() && Entry.ORDER.compare(entry, reserve.first()) > 0) {
            reserve.add(entry);
            return;
        }
        leaders.add(-1 - Collections.binarySearch(leaders, entry, Entry.ORDER), entry);
        if (leaders.size() > 2L * balancedSize + SLACK) {
            balance(changes, false);
        }
    }

    /** Removes the last of the rows that equal the probe, which came after them. A row that has expired is not found. */
    void remove(Entry probe, Changes changes) {
        Entry spare = reserve == null ? null : reserve.lower(probe);
        if (reserve != null && spare != null) {
            if (spare.compareRow(probe) == 0) {
                reserve.remove(spare);
            }
            return;
        }
        int before = -2 - Collections.binarySearch(leaders, probe, Entry.ORDER);
        if (before >= 0 && leaders.get(before).compareRow(probe) == 0) {
            changes.show(leaders.remove(before), 0);
        }
    }

    /** Brings the result up to date. */
    void publish(Changes changes) {
        balance(changes, true);
        changed = false;
    }

    int size() {
        return leaders.size() + (reserve == null ? 0 : reserve.size());
    }

    void forEach(Consumer<Entry> action) {
        leaders.forEach(action);
        if (reserve != null) {
            reserve.forEach(action);
        }
    }

    /** Makes the leaders exactly the rows whose number is within the limit. */
    private void balance(Changes changes, boolean showing) {
        int count = 0;
        int number = 0;
        while (count < leaders.size() || promote()) {
            int next = numberAt(count, number);
            if (next > spec.last()) {
                break;
            }
            number = next;
            if (showing) {
                changes.show(leaders.get(count), number < spec.first() ? 0 : spec.numbered() ? number : 1);
            }
            count++;
        }
        while (leaders.size() > count) {
            Entry entry = leaders.removeLast();
            changes.show(entry, 0);
            if (reserve != null) {
                reserve.add(entry);
            }
        }
        balancedSize = count;
        if (reserve == null && (spec.rank() == Rank.DENSE_RANK ? number : count) >= spec.last()) {
            cutoff = leaders.getLast().key;
        }
    }

    private boolean promote() {
        return reserve != null && !reserve.isEmpty() && leaders.add(reserve.removeFirst());
    }

    private int numberAt(int index, int previous) {
        if (spec.rank() == Rank.ROW_NUMBER || index == 0) {
            return index + 1;
        }
        if (Arrays.equals(leaders.get(index).key, leaders.get(index - 1).key)) {
            return previous;
        }
        return spec.rank() == Rank.RANK ? index + 1 : previous + 1;
    }
}

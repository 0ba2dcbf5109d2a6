package dev.mullion.engine.join;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.engine.state.Expiry;
import dev.mullion.function.kernel.Multiset;
import java.util.Arrays;
import java.util.List;

/** The rows that a join of streams holds for one side, as entries of a multiset that are linked in a list for each key. */
final class HeldRows {
    /** The end of a list. */
    static final int END = -1;

    private static final int SLACK = 256;

    private final List<DataType> types;
    private final int[] keys;
    private final Multiset.Kind kind;
    private final Multiset rows;
    private final GroupTable lists;
    private final Expiry expiry = new Expiry();
    private int[] firstOfList = new int[0];
    private int[] lastOfList = new int[0];
    private int[] listOfEntry = new int[0];
    private int[] next = new int[0];
    private int[] previous = new int[0];

    /** For each entry, the number of entries of the other side that it is paired with. */
    private int[] partners = new int[0];

    /** The rows have columns of the {@code types}, and are listed by those at the positions {@code keys}. */
    HeldRows(List<DataType> types, int[] keys, Multiset.Kind kind) {
        this.types = types;
        this.keys = keys;
        this.kind = kind;
        rows = new Multiset(types, kind);
        lists = new GroupTable(Arrays.stream(keys).mapToObj(types::get).toList());
    }

    boolean isEmpty() {
        return rows.live() == 0;
    }

    /** The first entry of each key's list. */
    int[] firsts(Batch keyRows) {
        int[] found = lists.find(keyRows);
        for (int row = 0; row < found.length; row++) {
            found[row] = found[row] < 0 ? END : firstOfList[found[row]];
        }
        return found;
    }

    int next(int entry) {
        return next[entry];
    }

    long count(int entry) {
        return rows.count(entry);
    }

    int partners(int entry) {
        return partners[entry];
    }

    void setPartners(int entry, int count) {
        partners[entry] = count;
    }

    /** Some columns of some entries, which may have ended. */
    Batch take(int[] columns, int[] entries, int count) {
        return rows.rows(entries, count).select(columns);
    }

    Multiset.Changes apply(Batch batch, boolean[] adds) {
        Multiset.Changes changes = rows.apply(batch, adds);
        int[] listOfRow = listsOf(batch);
        for (int row = 0; row < listOfRow.length; row++) {
            if (changes.decisive()[row] && adds[row]) {
                link(changes.entries()[row], listOfRow[row]);
            } else if (changes.decisive()[row]) {
                unlink(changes.entries()[row]);
            }
        }
        return changes;
    }

    void keepUntil(int entry, long deadline) {
        expiry.set(entry, deadline);
    }

    /** Ends the entries whose deadline has come, and gives them. */
    int[] expire(long now) {
        int[] due = expiry.takeDue(now);
        int count = 0;
        for (int entry : due) {
            if (rows.count(entry) > 0) {
                rows.remove(entry);
                unlink(entry);
                due[count++] = entry;
            }
        }
        return Arrays.copyOf(due, count);
    }

    /** These rows, or a copy of the live ones if most of the memory serves others. */
    HeldRows compacted() {
        if (Math.max(rows.footprint(), lists.size()) <= 2L * rows.live() + SLACK) {
            return this;
        }
        HeldRows copy = new HeldRows(types, keys, kind);
        copy.read(write());
        return copy;
    }

    /** A row for each live entry: its columns, count, partners and deadline. */
    Batch write() {
        int[] entries = rows.liveEntries();
        int size = entries.length;
        return rows.rows(entries, size)
                .append(
                        rows.counts(entries),
                        new IntVector(size, Rows.pick(partners, entries, 0, size), null),
                        expiry.write(entries));
    }

    /** The columns that {@link #write} gives. */
    StateForm form() {
        return new StateForm(types).andOwn(ScalarType.BIGINT, ScalarType.INT, ScalarType.BIGINT);
    }

    int deadlineColumn() {
        return types.size() + 2;
    }

    void read(Batch state) {
        int width = types.size();
        int[] entries = rows.load(state.selectRange(0, width), state.column(width), kind != Multiset.Kind.APPENDED);
        int[] listOfRow = listsOf(state);
        int[] partnersOfRow = ((IntVector) state.column(width + 1).flatten()).values();
        for (int row = 0; row < entries.length; row++) {
            link(entries[row], listOfRow[row]);
            partners[entries[row]] = partnersOfRow[row];
        }
        expiry.load(entries, state.column(deadlineColumn()));
    }

    private int[] listsOf(Batch batch) {
        int[] listOfRow = lists.add(batch.select(keys));
        firstOfList = Growth.ensure(firstOfList, lists.size(), END);
        lastOfList = Growth.ensure(lastOfList, lists.size(), END);
        listOfEntry = Growth.ensure(listOfEntry, rows.size());
        next = Growth.ensure(next, rows.size());
        previous = Growth.ensure(previous, rows.size());
        partners = Growth.ensure(partners, rows.size());
        return listOfRow;
    }

    private void link(int entry, int list) {
        listOfEntry[entry] = list;
        join(list, lastOfList[list], entry);
        join(list, entry, END);
    }

    private void unlink(int entry) {
        join(listOfEntry[entry], previous[entry], next[entry]);
    }

    private void join(int list, int before, int after) {
        if (before == END) {
            firstOfList[list] = after;
        } else {
            next[before] = after;
        }
        if (after == END) {
            lastOfList[list] = before;
        } else {
            previous[after] = before;
        }
    }
}

package dev.mullion.function.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rows of each group, or only its distinct rows, in the order they came. New rows wait until there are many, and
 * are then sorted by group, so that a group takes them as one run of its {@link Rope}.
 */
final class GroupRows {
    /** How many rows are sorted, gathered or freed of duplicates at a time: few enough to stay in the cache. */
    private static final int CHUNK = 1 << 16;

    /** Duplicates are dropped when this many rows have come for each that was left the last time. */
    private static final int NEW_ROWS_PER_KEPT = 3;

    private final List<DataType> types;
    private final boolean distinct;
    private @Nullable Rope[] ropes = new Rope[0];
    private int groups;

    private final List<Batch> waiting = new ArrayList<>();
    private int[] groupsOfWaiting = new int[0];
    private int waitingRows;

    private boolean wasRead;
    private long newRows;
    private long keptRows;

    GroupRows(List<DataType> types, boolean distinct) {
        this.types = types;
        this.distinct = distinct;
    }

    /** Takes the groups from a column that {@link #write} gave. */
    void read(Vector state) {
        ArrayVector lists = (ArrayVector) state.flatten();
        StructVector elements = (StructVector) lists.elements();
        Batch rows = new Batch(elements.size(), elements.fields().toArray(new Vector[0]));
        ensureGroups(lists.size());
        append(new RowLists(0, Arrays.copyOf(lists.offsets(), lists.size() + 1), rows, distinct));
        wasRead = true;
    }

    void ensureGroups(int count) {
        ropes = Growth.ensure(ropes, count);
        groups = Math.max(groups, count);
    }

    void add(int[] groupOfRow, Batch rows) {
        if (rows.size() == 0) {
            return;
        }
        waiting.add(rows);
        groupsOfWaiting = Growth.ensure(groupsOfWaiting, waitingRows + rows.size());
        System.arraycopy(groupOfRow, 0, groupsOfWaiting, waitingRows, rows.size());
        waitingRows += rows.size();
        newRows += rows.size();
        if (waitingRows >= Math.max(CHUNK, 8L * groups)) { // Runs of several rows are worth their objects.
            settle();
            dropDuplicatesIfDue();
        }
    }

    void merge(int[] into, GroupRows source, int[] from, int count) {
        settle();
        source.settle();
        long merged = 0;
        for (int i = 0; i < count; i++) {
            Rope rope = source.ropes[from[i]];
            ropes[into[i]] = Rope.join(ropes[into[i]], rope);
            merged += rope == null ? 0 : rope.size();
        }
        if (source.wasRead) { // Only these rows are new to the memory. Any other source shares its own.
            newRows += merged;
            dropDuplicatesIfDue();
        }
    }

    /** An array of structs for each of the first {@code count} groups. */
    Vector write(int count) {
        return mapChunks(
                count,
                chunk -> new ArrayVector(
                        chunk.groups(),
                        new StructVector(
                                chunk.rows().size(), List.of(chunk.rows().columns()), null),
                        chunk.offsets(),
                        null));
    }

    /** Computes a row for each of the first {@code count} groups, from the lists of a few groups at a time. */
    Vector mapChunks(int count, Function<RowLists, Vector> compute) {
        settle();
        List<Vector> parts = new ArrayList<>();
        int group = 0;
        do {
            RowLists chunk = gather(group, count);
            parts.add(compute.apply(chunk));
            group += chunk.groups();
        } while (group < count);
        return Vectors.concat(parts);
    }

    private void settle() {
        if (waitingRows > 0) {
            append(RowLists.byGroup(groupsOfWaiting, Batch.concat(waiting)));
            waiting.clear();
            waitingRows = 0;
        }
    }

    private void append(RowLists lists) {
        for (int index = 0; index < lists.groups(); index++) {
            int group = lists.firstGroup() + index;
            ropes[group] = Rope.join(ropes[group], lists.rope(index));
        }
    }

    private void dropDuplicatesIfDue() {
        if (!distinct || newRows < Math.max(CHUNK, NEW_ROWS_PER_KEPT * keptRows + groups)) {
            return;
        }
        newRows = 0;
        keptRows = 0;
        for (int group = 0; group < groups; ) {
            RowLists chunk = gather(group, groups);
            Arrays.fill(ropes, group, group + chunk.groups(), null);
            append(chunk);
            keptRows += chunk.rows().size();
            group += chunk.groups();
        }
    }

    /** The lists from group {@code first} on, until they fill a chunk or reach group {@code end}. */
    private RowLists gather(int first, int end) {
        RopeGatherer gatherer = new RopeGatherer();
        int[] offsets = new int[1];
        boolean knownDistinct = true;
        int count = 0;
        while (first + count < end && gatherer.size() < CHUNK) {
            Rope rope = ropes[first + count++];
            if (rope != null) {
                gatherer.add(rope);
                knownDistinct &= rope instanceof Rope.Run run && run.distinct();
            }
            offsets = Growth.ensure(offsets, count + 1);
            offsets[count] = gatherer.size();
        }
        RowLists lists = new RowLists(first, Arrays.copyOf(offsets, count + 1), gatherer.build(types), knownDistinct);
        return distinct ? lists.withoutDuplicates(types) : lists;
    }
}

package dev.mullion.function.aggregate;

import dev.mullion.columns.key.Buckets;
import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Multiset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A multiset of arguments for each group, all in one table. */
final class GroupMultisets {
    private final int width;
    private final boolean mayRepeat;

    /** Each row is the arguments and then the group. */
    private final Multiset all;

    /** Rows that were read, with their groups and entries. */
    record Loaded(int[] groups, Batch arguments, int[] entries) {}

    GroupMultisets(List<DataType> types, Multiset.Kind kind) {
        width = types.size();
        mayRepeat = kind != Multiset.Kind.LISTED;
        all = new Multiset(
                Stream.concat(types.stream(), Stream.of(ScalarType.INT)).toList(), kind);
    }

    Multiset.Changes apply(int[] groups, Batch arguments, boolean[] adds) {
        return all.apply(withGroups(arguments, groups), adds);
    }

    long count(int entry) {
        return all.count(entry);
    }

    Batch arguments(int[] entries, int count) {
        return all.rows(entries, count).selectRange(0, width);
    }

    int footprint() {
        return all.footprint();
    }

    /** For each of the groups, an array of its entries in their order: structs of the arguments and the count. */
    Vector write(int[] groups) {
        int[] entries = all.liveEntries();
        Batch rows = all.rows(entries, entries.length);
        GroupTable wanted = new GroupTable(List.of(ScalarType.INT));
        wanted.add(new Batch(groups.length, new IntVector(groups.length, groups, null)));
        int[] places = wanted.find(rows.select(width));
        Arrays.setAll(places, i -> places[i] < 0 ? groups.length : places[i]);
        Buckets lists = Buckets.of(places, places.length, groups.length + 1);
        Batch listed = rows.selectRange(0, width)
                .append(all.counts(entries))
                .take(lists.rows(), lists.starts()[groups.length]);
        return new ArrayVector(
                groups.length, new StructVector(listed.size(), List.of(listed.columns()), null), lists.starts(), null);
    }

    Loaded read(int[] groups, Vector state) {
        ArrayVector lists = (ArrayVector) state.flatten();
        int[] offsets = lists.offsets();
        int size = offsets[groups.length] - offsets[0];
        int[] groupOfRow = new int[size];
        for (int i = 0; i < groups.length; i++) {
            Arrays.fill(groupOfRow, offsets[i] - offsets[0], offsets[i + 1] - offsets[0], groups[i]);
        }
        List<FlatVector> fields = ((StructVector) lists.elements().slice(offsets[0], size)).fields();
        Batch arguments = new Batch(size, fields.subList(0, width).toArray(new Vector[0]));
        return new Loaded(
                groupOfRow, arguments, all.load(withGroups(arguments, groupOfRow), fields.getLast(), mayRepeat));
    }

    private static Batch withGroups(Batch arguments, int[] groups) {
        return arguments.append(new IntVector(arguments.size(), groups, null));
    }
}

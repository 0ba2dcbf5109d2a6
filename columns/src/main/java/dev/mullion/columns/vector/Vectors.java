package dev.mullion.columns.vector;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Operations that work on vectors of every layout. */
public final class Vectors {
    private Vectors() {}

    /** The rows of all the parts, of which there is at least one. Strings stay in a dictionary where that is smaller. */
    public static Vector concat(List<? extends Vector> parts) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        long rows = 0;
        for (Vector part : parts) {
            rows += part.size();
        }
        Offsets.checkLength(rows);
        int total = (int) rows;
        if (parts.getFirst() instanceof ConstantVector first && allRepeat(parts, first.value())) {
            return new ConstantVector(first.value(), total);
        }
        Vector encoded = parts.getFirst().layout() == Layout.BYTES ? concatDictionaries(parts, total) : null;
        if (encoded != null) {
            return encoded;
        }
        List<FlatVector> flat = new ArrayList<>(parts.size());
        for (Vector part : parts) {
            flat.add(part.flatten());
        }
        return flat.getFirst().concat(flat, total, Nulls.concat(flat, total));
    }

    /** As {@link Vector#take}, but a negative row number gives null. */
    public static Vector takeOrNull(Vector vector, DataType type, int[] rows, int count) {
        if (vector.size() == 0) {
            return Values.constant(type, null, count);
        }
        boolean[] missing = new boolean[count];
        int[] present = new int[count];
        for (int i = 0; i < count; i++) {
            missing[i] = rows[i] < 0;
            present[i] = Math.max(rows[i], 0);
        }
        Vector taken = vector.take(present, count);
        if (Nulls.ifAny(missing, count) == null) {
            return taken;
        }
        FlatVector flat = taken.flatten();
        return flat.withNulls(Nulls.union(flat.nulls(), missing, count));
    }

    /** Whether the two are stored alike at every depth, as vectors of one type are. */
    public static boolean haveSameLayout(FlatVector one, FlatVector other) {
        if (one instanceof ArrayVector array && other instanceof ArrayVector otherArray) {
            return haveSameLayout(array.elements(), otherArray.elements());
        }
        if (one instanceof StructVector struct && other instanceof StructVector otherStruct) {
            int width = struct.fields().size();
            return width == otherStruct.fields().size()
                    && IntStream.range(0, width).allMatch(i -> haveSameLayout(struct.field(i), otherStruct.field(i)));
        }
        return one.layout() == other.layout();
    }

    private static boolean allRepeat(List<? extends Vector> parts, FlatVector value) {
        return parts.stream().allMatch(part -> part instanceof ConstantVector constant && constant.value() == value);
    }

    /** Puts the parts' dictionaries end to end, or gives null if they have more entries than half the rows. */
    private static @Nullable Vector concatDictionaries(List<? extends Vector> parts, int total) {
        IdentityHashMap<FlatVector, Integer> starts = new IdentityHashMap<>();
        List<FlatVector> dictionaries = new ArrayList<>();
        int entries = 0;
        for (Vector part : parts) {
            FlatVector dictionary = entriesOf(part);
            if (starts.putIfAbsent(dictionary, entries) == null) {
                dictionaries.add(dictionary);
                entries += dictionary.size();
                if (entries >= total / 2) {
                    return null;
                }
            }
        }
        int[] ids = new int[total];
        int position = 0;
        for (Vector part : parts) {
            int start = Objects.requireNonNull(starts.get(entriesOf(part)));
            int size = part.size();
            int[] own = part instanceof DictionaryVector encoded
                    ? encoded.ids()
                    : part instanceof ConstantVector ? new int[size] : Rows.range(0, size);
            for (int row = 0; row < size; row++) {
                ids[position + row] = start + own[row];
            }
            position += size;
        }
        return new DictionaryVector(total, concat(dictionaries).flatten(), ids);
    }

    private static FlatVector entriesOf(Vector vector) {
        if (vector instanceof DictionaryVector encoded) {
            return encoded.dictionary();
        }
        return vector instanceof ConstantVector constant ? constant.value() : vector.flatten();
    }
}

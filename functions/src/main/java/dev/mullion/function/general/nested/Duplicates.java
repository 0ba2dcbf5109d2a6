package dev.mullion.function.general.nested;

import static dev.mullion.columns.type.ScalarType.INT;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Elements;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the equal elements within each row. Nulls equal each other, and so do NaNs. */
final class Duplicates {
    /** In rows of up to this many elements, comparing each with the earlier ones costs less than hashing. */
    private static final int SHORT = 24;

    /** The least that it takes to hash or sort elements. */
    static final long BYTES_PER_ELEMENT = 16;

    private Duplicates() {}

    /**
     * Numbers the distinct pairs of a row and a value from 0, in the order they first appear.
     *
     * @param arrays compact arrays
     * @param values their elements, or the keys if they are maps
     */
    static int[] number(ArrayVector arrays, Vector values, DataType type) {
        BatchLimit.check(BYTES_PER_ELEMENT * values.size(), arrays.size());
        return areShort(arrays) && (Sortable.fitsWord(type.layout()) || type.layout() == Layout.BYTES)
                ? compare(arrays, values.flatten())
                : number(arrays, values, new GroupTable(List.of(INT, type)));
    }

    /** The same, in a new table whose keys are a row's number and a value. */
    static int[] number(ArrayVector arrays, Vector values, GroupTable table) {
        int[] owners = Elements.owners(arrays);
        return owners.length == 0
                ? owners
                : table.add(new Batch(owners.length, new IntVector(owners.length, owners, null), values));
    }

    private static boolean areShort(ArrayVector arrays) {
        int[] offsets = arrays.offsets();
        long pairs = 0;
        for (int row = 0; row < arrays.size(); row++) {
            long length = (long) offsets[row + 1] - offsets[row];
            pairs += length * length;
        }
        return pairs <= (long) SHORT * offsets[arrays.size()];
    }

    private static int[] compare(ArrayVector arrays, FlatVector values) {
        int[] offsets = arrays.offsets();
        BytesVector texts = values instanceof BytesVector bytes ? bytes : null;
        long[] words = texts == null ? Sortable.words(values) : outlines(texts);
        int[] numbers = new int[offsets[arrays.size()]];
        int count = 0;
        for (int row = 0; row < arrays.size(); row++) {
            for (int i = offsets[row]; i < offsets[row + 1]; i++) {
                int first = offsets[row];
                while (first < i && !(words[first] == words[i] && areEqual(values, texts, first, i))) {
                    first++;
                }
                numbers[i] = first == i ? count++ : numbers[first];
            }
        }
        return numbers;
    }

    /** Of two values whose words are equal. */
    private static boolean areEqual(FlatVector values, @Nullable BytesVector texts, int a, int b) {
        return values.isNull(a) == values.isNull(b)
                && (texts == null || values.isNull(a) || texts.get(a).equals(texts.get(b)));
    }

    /** The length with the first and last bytes, which tell most texts apart. */
    private static long[] outlines(BytesVector texts) {
        long[] words = new long[texts.size()];
        for (int i = 0; i < words.length; i++) {
            Bytes text = texts.get(i);
            if (!texts.isNull(i) && text.length() > 0) {
                words[i] =
                        ((long) text.length() << 16) + (text.array()[text.start()] << 8) + text.array()[text.end() - 1];
            }
        }
        return words;
    }
}

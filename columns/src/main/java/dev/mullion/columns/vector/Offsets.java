package dev.mullion.columns.vector;

import dev.mullion.columns.error.Condition;
import java.util.List;
import java.util.function.Function;

/** The offsets that cut the bytes of strings, or the elements of arrays, into rows. */
final class Offsets {
    /** The longest array that every JVM can make. */
    static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

    private Offsets() {}

    /** Offsets from 0 for the chosen rows. */
    static int[] take(int[] offsets, int[] rows, int from, int count) {
        int[] taken = new int[count + 1];
        long end = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[from + i];
            end += offsets[row + 1] - offsets[row];
            taken[i + 1] = (int) end;
        }
        checkLength(end);
        return taken;
    }

    /** Offsets from 0 for the rows of all the parts. */
    static int[] concat(List<FlatVector> parts, Function<FlatVector, int[]> offsetsOf, int total) {
        int[] joined = new int[total + 1];
        int position = 0;
        for (FlatVector part : parts) {
            int[] offsets = offsetsOf.apply(part);
            int shift = joined[position] - offsets[0];
            checkLength((long) shift + offsets[part.size()]);
            for (int row = 1; row <= part.size(); row++) {
                joined[position + row] = offsets[row] + shift;
            }
            position += part.size();
        }
        return joined;
    }

    static void checkLength(long length) {
        if (length > MAX_LENGTH) {
            throw Condition.LIMIT_EXCEEDED.error(
                    "One column of a batch, a sorted range or a partition holds more than 2 GB of text or elements.");
        }
    }
}

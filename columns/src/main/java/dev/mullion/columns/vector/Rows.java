package dev.mullion.columns.vector;

import org.jspecify.annotations.Nullable;

/** Lists of row numbers, and picking from arrays by them. */
public final class Rows {
    private Rows() {}

    /** The numbers {@code from} to {@code from + count - 1}. */
    public static int[] range(int from, int count) {
        int[] rows = new int[count];
        for (int i = 0; i < count; i++) {
            rows[i] = from + i;
        }
        return rows;
    }

    /** Writes the numbers of the rows that are true, and not null, to {@code rows}, and returns how many they are. */
    public static int whereTrue(Vector condition, int[] rows) {
        BooleanVector flat = (BooleanVector) condition.flatten();
        boolean[] values = flat.values();
        boolean[] nulls = flat.nulls();
        int count = 0;
        for (int row = 0; row < flat.size(); row++) {
            rows[count] = row; // Written either way, so that there is no branch to mispredict.
            count += (values[row] ? 1 : 0) & (nulls != null && nulls[row] ? 0 : 1);
        }
        return count;
    }

    /** Writes the numbers of the rows that are not null to {@code rows}, and returns how many they are. */
    public static int whereNotNull(boolean @Nullable [] nulls, int[] rows) {
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            rows[count] = row;
            count += nulls != null && nulls[row] ? 0 : 1;
        }
        return count;
    }

    /** Whether all the numbers are rows of a vector of that size. */
    public static boolean allBelow(int[] rows, int size) {
        int signs = 0;
        for (int row : rows) {
            signs |= row | (size - 1 - row);
        }
        return signs >= 0;
    }

    public static boolean[] pick(boolean[] values, int[] rows, int from, int count) {
        boolean[] picked = new boolean[count];
        for (int i = 0; i < count; i++) {
            picked[i] = values[rows[from + i]];
        }
        return picked;
    }

    public static int[] pick(int[] values, int[] rows, int from, int count) {
        int[] picked = new int[count];
        for (int i = 0; i < count; i++) {
            picked[i] = values[rows[from + i]];
        }
        return picked;
    }

    public static long[] pick(long[] values, int[] rows, int from, int count) {
        long[] picked = new long[count];
        for (int i = 0; i < count; i++) {
            picked[i] = values[rows[from + i]];
        }
        return picked;
    }

    public static double[] pick(double[] values, int[] rows, int from, int count) {
        double[] picked = new double[count];
        for (int i = 0; i < count; i++) {
            picked[i] = values[rows[from + i]];
        }
        return picked;
    }
}

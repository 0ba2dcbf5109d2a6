package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;

/** Reads the stored numbers of a vector as doubles. */
public final class Doubles {
    private Doubles() {}

    /** The values of a vector of ints, longs or doubles. It may be the vector's own array. */
    public static double[] of(Vector vector) {
        FlatVector flat = vector.flatten();
        if (flat instanceof DoubleVector doubles) {
            return doubles.values();
        }
        double[] converted = new double[flat.size()];
        if (flat instanceof IntVector ints) {
            int[] values = ints.values();
            for (int row = 0; row < converted.length; row++) {
                converted[row] = values[row];
            }
        } else {
            long[] values = ((LongVector) flat).values();
            for (int row = 0; row < converted.length; row++) {
                converted[row] = (double) values[row];
            }
        }
        return converted;
    }
}

package dev.mullion.function.sketch;

/** Estimates a number of distinct values from HyperLogLog's registers. */
final class RegisterEstimate {
    private RegisterEstimate() {}

    /** Ertl's estimator, which needs no table of measured biases. */
    static double ofAll(byte[] registers) {
        return estimate(registers, false);
    }

    /** Spark's estimate where that needs no table, which is for small counts and for large ones, and otherwise Ertl's. */
    static double likeSpark(byte[] registers) {
        return estimate(registers, true);
    }

    private static double estimate(byte[] registers, boolean likeSpark) {
        int[] counts = new int[Long.SIZE];
        for (byte rank : registers) {
            counts[rank]++;
        }
        double size = registers.length;
        double linear = size * Math.log(size / counts[0]);
        if (linear == 0 || (likeSpark && linear <= 2.5 * size)) {
            return linear;
        }
        double filled = 0;
        for (int rank = counts.length - 1; rank > 0; rank--) {
            filled = (filled + counts[rank]) / 2;
        }
        double scale = alpha(registers.length) * size * size;
        double raw = scale / (filled + counts[0]);
        return likeSpark && raw >= 5 * size ? raw : scale / (filled + size * sigma(counts[0] / size));
    }

    private static double alpha(int size) {
        return switch (size) {
            case 16 -> 0.673;
            case 32 -> 0.697;
            case 64 -> 0.709;
            default -> 0.7213 / (1 + 1.079 / size);
        };
    }

    /** What the registers that are still zero, whose share is given, add to the harmonic sum. */
    private static double sigma(double share) {
        double sum = share;
        double weight = 1;
        for (double power = share * share; power > 0; power *= power) {
            sum += power * weight;
            weight *= 2;
        }
        return sum;
    }
}

package dev.mullion;

import dev.mullion.columns.error.Condition;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.DoubleStream;

/** Random choices of rows, as conditions on a seeded {@code rand}. */
final class Sampling {
    private static final Condition INVALID = new Condition("INVALID_FRACTION_OF_ROWS", "22023");

    /** Up to this mean, the chance of no copy is still a positive double. */
    private static final double MAX_MEAN_COPIES = 500;

    private static final double NEGLIGIBLE = 1e-16;

    private Sampling() {}

    static long newSeed() {
        return ThreadLocalRandom.current().nextLong();
    }

    static Column draw(long seed) {
        return Syntax.call("rand", seed);
    }

    static double checked(double fraction, double most) {
        if (fraction >= 0 && fraction <= most) {
            return fraction;
        }
        throw INVALID.error("The fraction must be from 0 to %.0f, not %s.", most, fraction);
    }

    static DataFrame once(DataFrame frame, double fraction, long seed) {
        return frame.filter(draw(seed).lt(checked(fraction, 1)));
    }

    /** The number of a row's copies follows Poisson's distribution, which is inverted here. */
    static DataFrame repeated(DataFrame frame, double mean, long seed) {
        double chance = Math.exp(-checked(mean, MAX_MEAN_COPIES));
        double atMost = chance;
        Column draw = draw(seed);
        Column copies = functions.when(draw.lt(atMost), 0);
        int count = 1;
        for (; count <= mean || chance > NEGLIGIBLE; count++) {
            chance *= mean / count;
            atMost += chance;
            copies = copies.when(draw.lt(atMost), count);
        }
        Column all = frame.col("*");
        return frame.select(all, Syntax.call("explode", Syntax.call("array_repeat", 0, copies.otherwise(count))))
                .select(all);
    }

    static DataFrame between(DataFrame frame, double from, double to, long seed) {
        return frame.filter(draw(seed).geq(from).and(draw(seed).lt(to)));
    }

    static DataFrame[] split(DataFrame frame, double[] weights, long seed) {
        double total = DoubleStream.of(weights).sum();
        if (!DoubleStream.of(weights).allMatch(weight -> weight >= 0) || total == 0 || Double.isInfinite(total)) {
            throw INVALID.error("The weights must not be negative, and not all be 0: %s.", Arrays.toString(weights));
        }
        DataFrame[] parts = new DataFrame[weights.length];
        double from = 0;
        for (int i = 0; i < parts.length; i++) {
            double to = i == parts.length - 1 ? 1 : from + weights[i] / total;
            parts[i] = between(frame, from, to, seed);
            from = to;
        }
        return parts;
    }
}

package dev.mullion.function.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.decimal.Decimals;
import dev.mullion.function.kernel.Accumulator;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * The mean of numbers or intervals. Decimals and intervals are summed exactly, and a half is rounded away from zero.
 *
 * @param sumType the type that must hold the sum
 * @param type the result's type, which has at most four more decimal places
 */
record Average(Totals.Kind kind, DataType sumType, DataType type, Overflow overflow) implements Retractable {
    @Override
    public Accumulator create() {
        return new State(this, kind.create(), new Counts());
    }

    @Override
    public Accumulator read(Batch state) {
        return new State(this, kind.read(state), Counts.read(state.column(kind.width())));
    }

    @Override
    public int stateWidth() {
        return kind.width() + 1;
    }

    @Override
    public boolean isExact() {
        return kind != Totals.Kind.DOUBLE;
    }

    @Override
    public void retract(Accumulator accumulator, int[] groups, Batch arguments) {
        State state = (State) accumulator;
        FlatVector values = arguments.column(0).flatten();
        ((ExactTotals) state.totals).subtract(groups, values);
        state.counts.subtract(groups, values.nulls(), values.size());
    }

    private static Vector divide(DoubleTotals totals, Counts counts, int groups) {
        double[] means = new double[groups];
        for (int group = 0; group < groups; group++) {
            means[group] = totals.get(group) / (double) counts.get(group);
        }
        return new DoubleVector(groups, means, counts.empty(groups));
    }

    private Vector divide(ExactTotals totals, Counts counts, int groups) {
        ExactRange sums = ExactRange.of(sumType);
        ExactRange means = ExactRange.of(type);
        long factor = BigInteger.TEN.pow(scale(type) - scale(sumType)).longValueExact();
        long largest = Long.MAX_VALUE / factor;
        ExactResults results = new ExactResults(type, groups);
        for (int group = 0; group < groups; group++) {
            long count = counts.get(group);
            if (count == 0) {
                continue;
            }
            long low = totals.low(group);
            if (!sums.holds(totals, group)) {
                if (overflow == Overflow.RAISE) {
                    throw ExactResults.sumOverflow("avg", sumType);
                }
            } else if (totals.fitsLong(group) && low >= -largest && low <= largest) {
                // A mean lies among its values, so only the cap of 38 digits can leave it without room.
                results.set(group, Decimals.divide(low * factor, count, RoundingMode.HALF_UP));
            } else {
                BigInteger mean = new BigDecimal(totals.get(group).multiply(BigInteger.valueOf(factor)))
                        .divide(BigDecimal.valueOf(count), RoundingMode.HALF_UP)
                        .toBigInteger();
                if (means.holds(mean)) {
                    results.set(group, mean);
                } else if (overflow == Overflow.RAISE) {
                    throw Decimals.OUT_OF_RANGE
                            .error("The average %s does not fit %s.", new BigDecimal(mean, scale(type)), type.sql())
                            .hint("Use try_avg to get NULL instead.");
                }
            }
        }
        return results.build();
    }

    private static int scale(DataType type) {
        return type instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    private record State(Average average, Totals totals, Counts counts) implements Accumulator {
        @Override
        public void ensureGroups(int groups) {
            totals.ensureGroups(groups);
            counts.ensureGroups(groups);
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            FlatVector values = arguments.column(0).flatten();
            totals.add(groups, values);
            counts.add(groups, values.nulls(), values.size());
        }

        @Override
        public void merge(int[] into, Accumulator source, int[] from, int count) {
            totals.merge(into, ((State) source).totals, from, count);
            counts.merge(into, ((State) source).counts, from, count);
        }

        @Override
        public Batch write(int groups) {
            return totals.write(groups, null).append(counts.write(groups));
        }

        @Override
        public Vector result(int groups) {
            return switch (totals) {
                case DoubleTotals doubles -> divide(doubles, counts, groups);
                case ExactTotals exact -> average.divide(exact, counts, groups);
            };
        }
    }
}

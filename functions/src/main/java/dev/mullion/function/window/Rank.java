package dev.mullion.function.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.SortedRows;
import dev.mullion.function.kernel.WindowFunction;

/** The functions that place a row within its partition by the ORDER BY keys alone. */
public enum Rank implements WindowFunction {
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    PERCENT_RANK,
    CUME_DIST;

    /** Whether the result is a row's number, which later rows do not change, rather than a share of the partition. */
    public boolean isWholeNumber() {
        return this == ROW_NUMBER || this == RANK || this == DENSE_RANK;
    }

    @Override
    public Vector evaluate(SortedRows rows, Batch arguments) {
        return switch (this) {
            case ROW_NUMBER -> rowNumbers(rows);
            case RANK, DENSE_RANK -> ranks(rows);
            case PERCENT_RANK, CUME_DIST -> fractions(rows);
        };
    }

    private static Vector rowNumbers(SortedRows rows) {
        int[] partitions = rows.partitionStarts();
        int[] numbers = new int[rows.size()];
        for (int partition = 0; partitions[partition] < numbers.length; partition++) {
            int start = partitions[partition];
            int end = partitions[partition + 1];
            for (int row = start; row < end; row++) {
                numbers[row] = row - start + 1;
            }
        }
        return new IntVector(numbers.length, numbers, null);
    }

    private Vector ranks(SortedRows rows) {
        int[] partitions = rows.partitionStarts();
        int[] peers = rows.peerStarts();
        int[] ranks = new int[rows.size()];
        int run = 0;
        for (int partition = 0; partitions[partition] < ranks.length; partition++) {
            int firstRun = run;
            for (; peers[run] < partitions[partition + 1]; run++) {
                int rank = 1 + (this == DENSE_RANK ? run - firstRun : peers[run] - partitions[partition]);
                for (int row = peers[run]; row < peers[run + 1]; row++) {
                    ranks[row] = rank;
                }
            }
        }
        return new IntVector(ranks.length, ranks, null);
    }

    private Vector fractions(SortedRows rows) {
        int[] partitions = rows.partitionStarts();
        int[] peers = rows.peerStarts();
        double[] fractions = new double[rows.size()];
        int run = 0;
        for (int partition = 0; partitions[partition] < fractions.length; partition++) {
            int start = partitions[partition];
            int end = partitions[partition + 1];
            for (; peers[run] < end; run++) {
                double fraction = this == CUME_DIST
                        ? (double) (peers[run + 1] - start) / (end - start)
                        : (double) (peers[run] - start) / Math.max(1, end - start - 1);
                for (int row = peers[run]; row < peers[run + 1]; row++) {
                    fractions[row] = fraction;
                }
            }
        }
        return new DoubleVector(fractions.length, fractions, null);
    }
}

package dev.mullion.function.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Ranges;
import dev.mullion.function.kernel.SortedRows;
import dev.mullion.function.kernel.WindowFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Compares the window functions with their definitions, applied to one row at a time. */
class WindowFunctionsTest {
    private static final int TRIALS = 60;

    private final Random random = new Random(3);

    /** What a function gives for a row of the partition {@code [start, end)}. */
    private interface Definition {
        @Nullable
        Object at(RandomRows rows, int row, int start, int end);
    }

    @Test
    void ranksCountTheRowsThatSortEarlier() {
        check(Rank.ROW_NUMBER, ScalarType.INT, (rows, row, start, end) -> row - start + 1);
        check(
                Rank.RANK,
                ScalarType.INT,
                (rows, row, start, end) -> 1 + (int) rows.keysBelow(row, start).count());
        check(
                Rank.DENSE_RANK,
                ScalarType.INT,
                (rows, row, start, end) ->
                        1 + (int) rows.keysBelow(row, start).distinct().count());
        check(
                Rank.PERCENT_RANK,
                ScalarType.DOUBLE,
                (rows, row, start, end) -> end - start == 1
                        ? 0.0
                        : (double) rows.keysBelow(row, start).count() / (end - start - 1));
        check(Rank.CUME_DIST, ScalarType.DOUBLE, (rows, row, start, end) -> {
            long notAfter = Arrays.stream(rows.keys, start, end)
                    .filter(key -> key <= rows.keys[row])
                    .count();
            return (double) notAfter / (end - start);
        });
    }

    @Test
    void bucketsAreAsLargeAsDealingTheRowsMakesThem() {
        for (int buckets : new int[] {1, 3, 10, Integer.MAX_VALUE}) {
            check(
                    new Ntile(buckets),
                    ScalarType.INT,
                    (rows, row, start, end) -> IntStream.range(0, end - start)
                            .map(dealt -> dealt % buckets + 1)
                            .sorted()
                            .toArray()[row - start]);
        }
    }

    @Test
    void shiftsStayInsideThePartition() {
        for (long offset : new long[] {-(1L << 31), -3, -1, 1, 2, 1L << 31}) {
            for (boolean ignoreNulls : new boolean[] {false, true}) {
                check(new Shift(ScalarType.INT, offset, ignoreNulls), ScalarType.INT, (rows, row, start, end) -> {
                    List<@Nullable Integer> side = offset < 0
                            ? rows.values(start, row, ignoreNulls).reversed()
                            : rows.values(row + 1, end, ignoreNulls);
                    return Math.abs(offset) <= side.size()
                            ? side.get((int) Math.abs(offset) - 1)
                            : (Object) rows.keys[row];
                });
            }
        }
    }

    @Test
    void nthValueCountsFromTheStartOfTheFrame() {
        for (int index : new int[] {0, 2, Integer.MAX_VALUE - 1}) {
            for (boolean ignoreNulls : new boolean[] {false, true}) {
                check(new NthValue(ScalarType.INT, index, ignoreNulls), ScalarType.INT, (rows, row, start, end) -> {
                    List<@Nullable Integer> frame = rows.values(rows.starts[row], rows.ends[row], ignoreNulls);
                    return index < frame.size() ? frame.get(index) : null;
                });
            }
        }
    }

    private void check(WindowFunction function, DataType type, Definition definition) {
        for (int trial = 0; trial < TRIALS; trial++) {
            RandomRows rows = new RandomRows(random);
            Vector results = function.evaluate(rows, rows.arguments());
            int[] partitions = rows.partitionStarts();
            for (int partition = 0; partition + 1 < partitions.length; partition++) {
                for (int row = partitions[partition]; row < partitions[partition + 1]; row++) {
                    assertThat(Values.get(results, row, type))
                            .as("%s in trial %d, row %d", function, trial, row)
                            .isEqualTo(definition.at(rows, row, partitions[partition], partitions[partition + 1]));
                }
            }
        }
    }

    /** Rows with a rising key, whose tens are the partition, a value, and a frame of ROWS that may be empty. */
    private static final class RandomRows implements SortedRows {
        private final int[] keys;
        private final List<@Nullable Integer> values = new ArrayList<>();
        private final int[] starts;
        private final int[] ends;

        RandomRows(Random random) {
            keys = random.ints(random.nextInt(1, 50), 0, 40).sorted().toArray();
            starts = new int[keys.length];
            ends = new int[keys.length];
            int from = random.nextInt(-5, 3);
            int to = random.nextInt(-2, 6);
            int[] partitions = partitionStarts();
            for (int partition = 0; partition + 1 < partitions.length; partition++) {
                for (int row = partitions[partition]; row < partitions[partition + 1]; row++) {
                    values.add(random.nextInt(3) == 0 ? null : 100 + row);
                    starts[row] = Math.clamp((long) row + from, partitions[partition], partitions[partition + 1]);
                    ends[row] = Math.clamp((long) row + to, partitions[partition], partitions[partition + 1]);
                }
            }
        }

        @Override
        public int size() {
            return keys.length;
        }

        @Override
        public int[] partitionStarts() {
            return runStarts(10);
        }

        @Override
        public int[] peerStarts() {
            return runStarts(1);
        }

        @Override
        public Ranges frames() {
            return new Ranges(size(), starts, ends, false);
        }

        Batch arguments() {
            return new Batch(size(), Values.toVector(ScalarType.INT, values), new IntVector(size(), keys, null));
        }

        IntStream keysBelow(int row, int start) {
            return Arrays.stream(keys, start, row).filter(key -> key < keys[row]);
        }

        List<@Nullable Integer> values(int from, int to, boolean withoutNulls) {
            List<@Nullable Integer> range = new ArrayList<>(values.subList(from, Math.max(from, to)));
            range.removeIf(value -> withoutNulls && value == null);
            return range;
        }

        private int[] runStarts(int keysPerRun) {
            return IntStream.rangeClosed(0, size())
                    .filter(row -> row == 0 || row == size() || keys[row] / keysPerRun != keys[row - 1] / keysPerRun)
                    .toArray();
        }
    }
}

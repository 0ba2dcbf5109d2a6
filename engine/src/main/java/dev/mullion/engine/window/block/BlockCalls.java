package dev.mullion.engine.window.block;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.engine.sort.Ordering;
import dev.mullion.function.expression.Frame;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.function.kernel.WindowFunction;
import dev.mullion.function.window.FrameAggregate;
import dev.mullion.function.window.NthValue;
import dev.mullion.function.window.Ntile;
import dev.mullion.function.window.Rank;
import dev.mullion.function.window.Shift;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The OVER calls in a form that gives their results for each block in turn. */
final class BlockCalls {
    private final Blocks blocks;
    private final Ordering ordering;

    BlockCalls(Blocks blocks, Ordering ordering) {
        this.blocks = blocks;
        this.ordering = ordering;
    }

    static boolean supports(WindowCall call) {
        return switch (call.function()) {
            case Shift shift -> !shift.ignoreNulls();
            case NthValue nth -> !nth.ignoreNulls();
            case WindowFunction other ->
                other instanceof Rank || other instanceof Ntile || other instanceof FrameAggregate;
        };
    }

    IntFunction<Vector> of(WindowCall call) {
        IntFunction<Batch> arguments = blocks.values(call.arguments());
        BlockBounds starts = bounds(call.frame().start(), false);
        BlockBounds ends = bounds(call.frame().end(), true);
        return switch (call.function()) {
            case Rank rank -> rank(rank);
            case Ntile ntile -> block -> ints(numbers(block, row -> ntile.bucketOf(row, blocks.rows())));
            case Shift shift -> block -> shift(shift, arguments, block);
            case NthValue nth -> block -> nth(nth, arguments, starts.of(block), ends.of(block));
            case FrameAggregate aggregate -> {
                BlockAggregate sums = new BlockAggregate(
                        blocks, aggregate.aggregator(), arguments, call.frame().start() == Frame.Edge.UNBOUNDED);
                yield block -> sums.of(starts.of(block), ends.of(block));
            }
            default -> throw new IllegalArgumentException(call.name() + " needs its whole partition");
        };
    }

    private BlockBounds bounds(Frame.Bound bound, boolean isEnd) {
        return BlockBounds.create(blocks, ordering, bound, isEnd);
    }

    private IntFunction<Vector> rank(Rank rank) {
        BlockBounds peers = bounds(Frame.Edge.PEERS, rank == Rank.CUME_DIST);
        return switch (rank) {
            case ROW_NUMBER -> block -> ints(numbers(block, row -> row + 1));
            case RANK ->
                block -> ints(Arrays.stream(peers.of(block)).map(row -> row + 1).toArray());
            case DENSE_RANK -> denseRanks(peers);
            case PERCENT_RANK -> block -> fractions(peers.of(block), Math.max(1, blocks.rows() - 1));
            case CUME_DIST -> block -> fractions(peers.of(block), blocks.rows());
        };
    }

    private IntFunction<Vector> denseRanks(BlockBounds peerStarts) {
        return new IntFunction<>() {
            private int rank;

            @Override
            public Vector apply(int block) {
                int[] starts = peerStarts.of(block);
                int[] ranks = new int[starts.length];
                for (int row = 0; row < ranks.length; row++) {
                    rank += starts[row] == blocks.firstRow(block) + row ? 1 : 0;
                    ranks[row] = rank;
                }
                return ints(ranks);
            }
        };
    }

    private Vector shift(Shift shift, IntFunction<Batch> arguments, int block) {
        int[] sources = numbers(
                block,
                row -> row + shift.offset() >= 0 && row + shift.offset() < blocks.rows()
                        ? (int) (row + shift.offset())
                        : -1);
        Batch own = arguments.apply(block);
        return fetch(arguments, sources, own.width() > 1 ? own.column(1) : nulls(shift.type(), own.size()));
    }

    private Vector nth(NthValue nth, IntFunction<Batch> arguments, int[] starts, int[] ends) {
        int[] sources = new int[starts.length];
        Arrays.setAll(sources, row -> nth.index() < ends[row] - starts[row] ? starts[row] + nth.index() : -1);
        return fetch(arguments, sources, nulls(nth.type(), sources.length));
    }

    /** The first argument of each source row, or the default where the source is negative. */
    private Vector fetch(IntFunction<Batch> arguments, int[] sources, Vector defaults) {
        int[] sourceBlocks = Arrays.stream(sources)
                .map(source -> Math.floorDiv(source, blocks.rowsPerBlock()))
                .toArray();
        List<Vector> parts = new ArrayList<>();
        for (int from = 0, to = 0; from < sources.length; from = to) {
            int block = sourceBlocks[from];
            while (to < sources.length && sourceBlocks[to] == block) {
                to++;
            }
            if (block < 0) {
                parts.add(defaults.slice(from, to - from));
            } else {
                int[] rows = Arrays.stream(sources, from, to)
                        .map(source -> source - blocks.firstRow(block))
                        .toArray();
                parts.add(arguments.apply(block).column(0).take(rows, rows.length));
            }
        }
        return Vectors.concat(parts);
    }

    private int[] numbers(int block, IntUnaryOperator ofRow) {
        return IntStream.range(blocks.firstRow(block), blocks.firstRow(block + 1))
                .map(ofRow)
                .toArray();
    }

    private static Vector nulls(DataType type, int size) {
        return Values.constant(type, null, size);
    }

    private static Vector ints(int[] values) {
        return new IntVector(values.length, values, null);
    }

    private static Vector fractions(int[] counts, double total) {
        return new DoubleVector(
                counts.length,
                Arrays.stream(counts).mapToDouble(count -> count / total).toArray(),
                null);
    }
}

package dev.mullion.engine.window.block;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.sort.Ordering;
import dev.mullion.engine.spill.ComparableRows;
import dev.mullion.function.expression.Frame;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** One end of the frames, for each block in turn: a row's first row, or the one after its last. */
interface BlockBounds {
    int[] of(int block);

    static BlockBounds create(Blocks blocks, Ordering ordering, Frame.Bound bound, boolean isEnd) {
        return switch (bound) {
            case Frame.Edge edge ->
                edge == Frame.Edge.PEERS
                        ? new Cursor(
                                blocks, ordering, block -> blocks.get(block).select(ordering.keys()), isEnd)
                        : offset(blocks, isEnd ? Integer.MAX_VALUE : -Integer.MAX_VALUE);
            case Frame.Offset offset ->
                offset(blocks, Math.clamp(offset.rows(), -Integer.MAX_VALUE, Integer.MAX_VALUE) + (isEnd ? 1L : 0L));
            case Frame.Value value -> new Cursor(blocks, ordering, blocks.values(List.of(value.limit())), isEnd);
        };
    }

    private static BlockBounds offset(Blocks blocks, long distance) {
        return block -> {
            long first = blocks.firstRow(block) + distance;
            int[] bounds = new int[blocks.size(block)];
            Arrays.setAll(bounds, row -> Math.clamp(first + row, 0, blocks.rows()));
            return bounds;
        };
    }

    /** Moves forward through the sort keys up to each row's limit, and never back. */
    final class Cursor implements BlockBounds {
        private final Blocks blocks;
        private final Ordering ordering;
        private final IntFunction<Batch> limitsOf;
        private final boolean pastEqual;
        private int block;
        private int row;
        private ComparableRows keys;

        private Cursor(Blocks blocks, Ordering ordering, IntFunction<Batch> limitsOf, boolean pastEqual) {
            this.blocks = blocks;
            this.ordering = ordering;
            this.limitsOf = limitsOf;
            this.pastEqual = pastEqual;
            keys = new ComparableRows(blocks.get(0).select(ordering.keys()), ordering.orders());
        }

        @Override
        public int[] of(int current) {
            ComparableRows limits = new ComparableRows(limitsOf.apply(current), ordering.orders());
            int[] bounds = new int[limits.size()];
            for (int i = 0; i < bounds.length; i++) {
                while (row < keys.size() && keys.precedes(row, limits, i, pastEqual)) {
                    step();
                }
                bounds[i] = blocks.firstRow(block) + row;
            }
            return bounds;
        }

        private void step() {
            if (++row == keys.size() && block + 1 < blocks.count()) {
                keys = new ComparableRows(blocks.get(++block).select(ordering.keys()), ordering.orders());
                row = 0;
            }
        }
    }
}

package dev.mullion.engine.window.block;

import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/** The sorted rows of a partition, stored in blocks of equal size so that any row can be found. */
final class Blocks {
    /** Enough for the current rows and both ends of a few frames. */
    private static final int BLOCKS_AT_HAND = 8;

    private static final int LEAST_ROWS = 64;
    private static final int MOST_ROWS = 1 << 16;

    private final OperatorContext context;
    private final List<Column> layout;
    private final BatchList stored;
    private final int rowsPerBlock;
    private final LinkedHashMap<Integer, Batch> atHand = new LinkedHashMap<>();

    /** Stores the rows, each of which has about the given {@link Footprint}. */
    Blocks(OperatorContext context, BatchStore store, List<Column> layout, BatchReader sorted, long rowFootprint) {
        this.context = context;
        this.layout = layout;
        rowsPerBlock = Math.clamp(context.memory().share() / BLOCKS_AT_HAND / rowFootprint, LEAST_ROWS, MOST_ROWS);
        stored = store.newList();
        List<Batch> pending = new ArrayList<>();
        int room = rowsPerBlock;
        for (Batch batch = sorted.next(); batch != null; batch = sorted.next()) {
            for (int from = 0; from < batch.size(); ) {
                int count = Math.min(room, batch.size() - from);
                pending.add(batch.slice(from, count));
                from += count;
                room -= count;
                if (room == 0) {
                    stored.add(Batch.concat(pending));
                    pending.clear();
                    room = rowsPerBlock;
                }
            }
        }
        if (!pending.isEmpty()) {
            stored.add(Batch.concat(pending));
        }
    }

    int rows() {
        return (int) stored.rows();
    }

    int count() {
        return stored.size();
    }

    int rowsPerBlock() {
        return rowsPerBlock;
    }

    int firstRow(int block) {
        return (int) Math.min(rows(), (long) block * rowsPerBlock);
    }

    int size(int block) {
        return firstRow(block + 1) - firstRow(block);
    }

    Batch get(int block) {
        context.checkWanted();
        Batch batch = Objects.requireNonNullElseGet(atHand.get(block), () -> stored.get(block));
        atHand.putLast(block, batch);
        if (atHand.size() > BLOCKS_AT_HAND) {
            atHand.pollFirstEntry();
        }
        return batch;
    }

    /** Gives the values of the expressions in a block. */
    IntFunction<Batch> values(List<Expression> expressions) {
        Evaluator evaluator = new Evaluator(expressions, layout, context.unparsed());
        return block -> evaluator.evaluate(get(block));
    }
}

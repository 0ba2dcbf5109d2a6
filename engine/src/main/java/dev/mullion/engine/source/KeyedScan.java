package dev.mullion.engine.source;

import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads pieces once the keys that their rows must have are known, and drops most rows with other keys. Input 0 is
 * {@link #numbers}. Input 1 is a broadcast of the keys, with a column for each set, in which nulls mean nothing.
 *
 * @param columns for each set of keys, the position of its column in the pieces' batches
 */
public record KeyedScan(List<Piece> pieces, int[] columns) implements OperatorFactory {
    /** For each of the pieces, one whose only row is its number. */
    public List<Piece> numbers() {
        return IntStream.range(0, pieces.size())
                .<Piece>mapToObj(number -> new RangePiece(number, 1, 1))
                .toList();
    }

    @Override
    public Operator create(OperatorContext context) {
        return new KeyedScanOperator(context, this);
    }
}

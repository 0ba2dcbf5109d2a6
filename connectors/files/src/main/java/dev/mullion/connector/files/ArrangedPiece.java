package dev.mullion.connector.files;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.source.Piece;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a file with the values of its folders added.
 *
 * @param order the result's columns, as positions among the stored columns followed by the constants
 */
record ArrangedPiece(Piece stored, List<Constant> constants, int[] order) implements Piece {
    /** A value boxed as {@link Values} does. */
    record Constant(DataType type, @Nullable Object value) implements Serializable {}

    @Override
    public BatchReader open(int batchSize) {
        List<? extends Vector> values = constants.stream()
                .map(constant -> Values.constant(constant.type(), constant.value(), batchSize))
                .toList();
        BatchReader reader = stored.open(batchSize);
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                Batch batch = reader.next();
                if (batch == null) {
                    return null;
                }
                Vector[] added = values.stream()
                        .map(value -> value.slice(0, batch.size()))
                        .toArray(Vector[]::new);
                return batch.append(added).select(order);
            }

            @Override
            public void close() {
                reader.close();
            }
        };
    }
}

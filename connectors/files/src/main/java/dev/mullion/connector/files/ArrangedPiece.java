package dev.mullion.connector.files;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.scan.WantedKeys;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.source.Piece;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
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
        return open(batchSize, List.of());
    }

    @Override
    public BatchReader open(int batchSize, List<WantedKeys> wanted) {
        List<? extends Vector> values = constants.stream()
                .map(constant -> Values.constant(constant.type(), constant.value(), batchSize))
                .toList();
        int storedColumns = IntStream.of(order).max().orElse(-1) + 1 - constants.size();
        List<WantedKeys> ofStored = new ArrayList<>();
        for (WantedKeys each : wanted) {
            int position = order[each.column()];
            if (position < storedColumns) {
                ofStored.add(new WantedKeys(position, each.keys()));
            } else if (each.keys().select(values.get(position - storedColumns).slice(0, 1), new int[1]) == 0) {
                return () -> null;
            }
        }
        BatchReader reader = stored.open(batchSize, ofStored);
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

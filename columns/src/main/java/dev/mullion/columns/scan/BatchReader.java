package dev.mullion.columns.scan;

import dev.mullion.columns.vector.Batch;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads one piece of input from start to end, on one thread. */
public interface BatchReader extends AutoCloseable {
    /** The next rows, at least one, or null at the end. The reader never touches the batch's arrays again. */
    @Nullable
    Batch next();

    /** Gives the action each remaining batch. */
    default void forEach(Consumer<Batch> action) {
        for (Batch batch = next(); batch != null; batch = next()) {
            action.accept(batch);
        }
    }

    /** A reader of the changed batches, which closes this one with itself. */
    default BatchReader map(UnaryOperator<Batch> change) {
        BatchReader source = this;
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                Batch batch = source.next();
                return batch == null ? null : change.apply(batch);
            }

            @Override
            public void close() {
                source.close();
            }
        };
    }

    @Override
    default void close() {}
}

package dev.mullion.function.sketch;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The logic of an aggregate whose state is a mutable object of type {@code S} for each group. Sketchers that do the same
 * are equal, so write them as records.
 */
interface Sketcher<S> extends Serializable {
    /** Adds rows of one batch. */
    interface Adder<S> {
        void add(S sketch, int row);
    }

    S create();

    Adder<S> open(FlatVector values);

    /** Adds what {@code source} has seen, and leaves that as it is. */
    void merge(S sketch, S source);

    /** The result, boxed as {@link Values} does. The sketch may take more rows afterwards. */
    @Nullable
    Object result(S sketch);

    /** The sketch as a boxed value of {@link #stateType}. */
    Object save(S sketch);

    S load(FlatVector state, int row);

    /** The sizes and seeds that a saved sketch depends on. */
    default String options() {
        return "";
    }

    default DataType stateType() {
        return ScalarType.BINARY;
    }

    default boolean skipsNulls() {
        return true;
    }

    /** Whether a sketch stays so small that a sliding frame should keep one for each row, rather than start anew. */
    default boolean isSmall() {
        return false;
    }

    /** A binary state, to read from its start. */
    static ByteBuffer bytes(FlatVector state, int row) {
        Bytes bytes = ((BytesVector) state).get(row);
        return ByteBuffer.wrap(bytes.array(), bytes.start(), bytes.length());
    }
}

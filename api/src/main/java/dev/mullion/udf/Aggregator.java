package dev.mullion.udf;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate, which serves in GROUP BY, time windows and OVER. Rows are reduced in pieces that are then merged, so
 * {@link #zero} must change nothing that it is merged with. Several threads use it at once, each on its own buffers.
 *
 * @param <I> the argument, or for several arguments a {@code Row} or a record of them in their order
 * @param <B> the buffer, which may be changed in place and is never null
 * @param <O> the result
 */
public abstract class Aggregator<I extends @Nullable Object, B, O extends @Nullable Object> implements Serializable {
    private static final long serialVersionUID = 1;

    /** A new buffer for no rows. */
    public abstract B zero();

    /** The buffer with one more row. */
    public abstract B reduce(B buffer, I input);

    /** The buffer for the rows of both. */
    public abstract B merge(B first, B second);

    /** The result. */
    public abstract O finish(B buffer);
}

package dev.mullion.stream.runtime;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.ObjectVector;
import org.jspecify.annotations.Nullable;

/** The columns of a batch of elements: the objects and their timestamps, and behind {@code keyBy} keys and hashes. */
public final class Elements {
    /** The timestamp of an element that has none. */
    public static final long NO_TIMESTAMP = Long.MIN_VALUE;

    public static final int VALUES = 0;
    public static final int TIMESTAMPS = 1;
    public static final int KEYS = 2;
    public static final int HASHES = 3;

    private Elements() {}

    public static Batch batch(int size, Object[] values, long[] timestamps) {
        return new Batch(size, new ObjectVector(size, values), new LongVector(size, timestamps, null));
    }

    /** The array may be longer than the batch. */
    @SuppressWarnings("NullAway") // A null element is passed on to the program's functions as it came from them.
    public static Object[] objects(Batch batch, int column) {
        return ((ObjectVector) batch.column(column)).values();
    }

    public static long[] longs(Batch batch, int column) {
        return ((LongVector) batch.column(column)).values();
    }

    /** The timestamp as a program sees it. */
    public static @Nullable Long boxed(long timestamp) {
        return timestamp == NO_TIMESTAMP ? null : timestamp;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The API's types say what a stream holds.
    public static <T> T cast(Object element) {
        return (T) element;
    }
}

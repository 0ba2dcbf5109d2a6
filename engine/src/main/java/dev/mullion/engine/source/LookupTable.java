package dev.mullion.engine.source;

import dev.mullion.columns.vector.Batch;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * A table in which a stream looks up its keys as they come. Where the other side of its join turns out not to be a
 * stream, it is read as any other.
 */
public interface LookupTable extends ReadableTable {
    /**
     * How long the rows of a key may be used again.
     *
     * @param maxRows a key without rows counts as one; 0 for no cache
     * @param afterWriteMillis {@link Clock#NEVER} for no limit, as also {@code afterAccessMillis}
     */
    record Caching(long maxRows, long afterWriteMillis, long afterAccessMillis, boolean keepsMissingKeys)
            implements Serializable {
        public static final Caching NONE = new Caching(0, 0, 0, false);
    }

    /** Fetches rows for one thread. */
    interface Finder extends AutoCloseable {
        /** Makes a finder where the job runs. */
        interface Factory extends Serializable {
            Finder create();
        }

        /** The most keys for one call of {@link #find}. */
        int maxKeys();

        /** The rows that have one of the keys, which are distinct and hold no NULL. It may also give other rows. */
        List<Batch> find(Batch keys);

        @Override
        void close();
    }

    @Override
    default boolean isLookedUp() {
        return true;
    }

    Caching caching();

    /** Whether rows can be found by a value that is computed from columns at these positions of the schema. */
    boolean canSearchBy(Map<Column, Integer> fields, Expression key);

    /** Finds rows by keys that it {@link #canSearchBy}, and gives their {@code wanted} fields. */
    Finder.Factory finder(Map<Column, Integer> fields, List<Integer> wanted, List<Expression> keys);
}

package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.Batch;
import org.jspecify.annotations.Nullable;

/** An immutable list of rows, to which another is joined in constant time. Lists share their parts. */
sealed interface Rope {
    long size();

    /** The rows of {@code first} and then those of {@code second}, where null is the empty list. */
    static @Nullable Rope join(@Nullable Rope first, @Nullable Rope second) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        return new Pair(first, second, first.size() + second.size());
    }

    /**
     * The rows {@code [from, to)} of a batch.
     *
     * @param distinct whether it is known that no two of them are equal
     */
    record Run(Batch rows, int from, int to, boolean distinct) implements Rope {
        @Override
        public long size() {
            return (long) to - from;
        }
    }

    /** One list after another. A chain of pairs can be millions deep, so nothing may recurse into it. */
    record Pair(Rope first, Rope second, long size) implements Rope {}
}

package dev.mullion.function.kernel;

import dev.mullion.columns.error.MullionException;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Counts the values that became null in one query because a datetime function could not parse them. */
public final class UnparsedValues {
    private final LongAdder count = new LongAdder();
    private volatile @Nullable String example;

    void add(MullionException failure) {
        count.increment();
        if (example == null) {
            example = failure.reason();
        }
    }

    void addUnexplained(long more) {
        count.add(more);
    }

    /** Adds what was counted in another process. */
    public void add(long more, String reason) {
        count.add(more);
        if (example == null) {
            example = reason;
        }
    }

    public long count() {
        return count.sum();
    }

    /** Why one of the values was refused. */
    public Optional<String> example() {
        return Optional.ofNullable(example);
    }
}

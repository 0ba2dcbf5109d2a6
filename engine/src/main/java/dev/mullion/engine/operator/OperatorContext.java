package dev.mullion.engine.operator;

import dev.mullion.function.kernel.UnparsedValues;
import java.util.function.Supplier;

/** What a runner gives an operator. */
public interface OperatorContext {
    /** The most rows to put in one batch. */
    int batchSize();

    UnparsedValues unparsed();

    /**
     * A read-only structure made from the step's broadcast input, which instances in one process may share. A step
     * without such an input always gets its own.
     */
    <T> T shared(Class<T> type, Supplier<T> make);
}

package dev.mullion.function.kernel;

/** What becomes of a row whose value a function refuses. */
public enum OnFailure {
    RAISE,
    NULL,
    /** Null, and counted in the query's {@link UnparsedValues}. */
    COUNTED_NULL
}

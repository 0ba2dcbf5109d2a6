package dev.mullion.function.kernel;

import dev.mullion.columns.error.Condition;

/** The conditions that several families of functions raise. */
public final class FunctionConditions {
    public static final Condition CAST_OVERFLOW = new Condition("CAST_OVERFLOW", "22003");
    public static final Condition DIVIDE_BY_ZERO = new Condition("DIVIDE_BY_ZERO", "22012");
    public static final Condition INVALID_INDEX_OF_ZERO = new Condition("INVALID_INDEX_OF_ZERO", "22003");
    public static final Condition INVALID_UNIT = Condition.INVALID_PARAMETER_VALUE.sub("DATETIME_UNIT");

    private FunctionConditions() {}
}

package dev.mullion.function.expression;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A constant, boxed as {@link dev.mullion.columns.vector.Values} does. */
public record Literal(@Nullable Object value, DataType type) implements Expression {
    public static final Literal NULL = new Literal(null, ScalarType.NULL);
    public static final Literal TRUE = new Literal(true, ScalarType.BOOLEAN);
    public static final Literal FALSE = new Literal(false, ScalarType.BOOLEAN);

    public static Literal of(int value) {
        return new Literal(value, ScalarType.INT);
    }

    public static Literal of(long value) {
        return new Literal(value, ScalarType.BIGINT);
    }

    public static Literal of(String value) {
        return new Literal(value, ScalarType.STRING);
    }

    @Override
    public boolean nullable() {
        return value == null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Literal literal
                && Objects.deepEquals(value, literal.value)
                && type.equals(literal.type);
    }

    @Override
    public int hashCode() {
        return value instanceof byte[] binary ? Arrays.hashCode(binary) : Objects.hashCode(value);
    }
}

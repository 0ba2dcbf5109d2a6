package dev.mullion.function.cast;

import static dev.mullion.columns.type.ScalarType.BINARY;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.columns.type.ScalarType.STRING;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.OnFailure;
import java.util.Optional;

/**
 * The table of casts, under one set of rules.
 *
 * @param ansi whether ANSI mode's rules apply, as they always do for TRY_CAST. Without them, integers wrap around.
 */
record Conversion(BindContext context, boolean ansi, OnFailure onFailure) {
    static final String NAME = "cast";

    /** The kernel of a cast that changes the type and leaves the stored values as they are. */
    record Unchanged() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return arguments.column(0);
        }
    }

    private record AllNull(DataType type) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return Values.constant(type, null, arguments.size());
        }
    }

    /** The cast, or empty if Spark refuses this pair of types. */
    Optional<Expression> of(Expression value, DataType type) {
        DataType from = value.type();
        if (from.equals(type)) {
            return Optional.of(value);
        }
        if (from == NULL) {
            // Only a literal is dropped, since any other expression may raise an error.
            return Optional.of(
                    value instanceof Literal ? new Literal(null, type) : total(value, type, new AllNull(type)));
        }
        if (type == NULL) {
            return Optional.empty();
        }
        if (from == ScalarType.VARIANT || type == ScalarType.VARIANT) {
            return VariantCasts.convert(value, type, this);
        }
        if (from.isNested() || type.isNested()) {
            return NestedCasts.convert(value, type, this);
        }
        if (isDatetimeOrInterval(from) || isDatetimeOrInterval(type)) {
            return DatetimeCasts.convert(value, type, context, ansi, onFailure);
        }
        if (from == BINARY || type == BINARY) {
            return binary(value, type);
        }
        if (type == STRING) {
            return Optional.of(ToText.convert(value, ansi));
        }
        if (from == STRING) {
            return Optional.of(FromText.convert(value, type, this));
        }
        return Optional.of(
                from instanceof DecimalType || type instanceof DecimalType
                        ? DecimalCasts.convert(value, type, this)
                        : NumberCasts.convert(value, type, this));
    }

    /** A cast that takes every value. */
    static Call total(Expression value, DataType type, Kernel kernel) {
        return Call.of(NAME, type, kernel, value);
    }

    /** A cast that refuses some values. */
    Call partial(Expression value, DataType type, Kernel kernel) {
        return total(value, type, kernel).onFailure(onFailure);
    }

    static Call unchanged(Expression value, DataType type) {
        return total(value, type, new Unchanged());
    }

    private static boolean isDatetimeOrInterval(DataType type) {
        return type.isDatetime() || type.isInterval();
    }

    private Optional<Expression> binary(Expression value, DataType type) {
        if (value.type() == STRING || type == STRING) {
            return Optional.of(unchanged(value, type));
        }
        return value.type().isIntegral() && !ansi ? Optional.of(NumberCasts.toBinary(value)) : Optional.empty();
    }
}

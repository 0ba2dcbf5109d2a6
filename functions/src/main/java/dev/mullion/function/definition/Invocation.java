package dev.mullion.function.definition;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A call that is being bound, with the checks that binders share. The analyzer adds the position to their errors.
 *
 * @param name the name it was called by, in lower case
 * @param ignoreNulls whether IGNORE NULLS follows it
 * @param typeParser reads a type or a list of columns, for which the grammar is needed
 */
public record Invocation(
        String name,
        List<Expression> arguments,
        boolean ignoreNulls,
        BindContext context,
        Function<String, DataType> typeParser) {
    public static final Condition DATATYPE_MISMATCH = Casts.DATATYPE_MISMATCH;

    /** A call of a function that takes no schema. */
    public Invocation(String name, List<Expression> arguments, boolean ignoreNulls, BindContext context) {
        this(name, arguments, ignoreNulls, context, text -> {
            throw new IllegalStateException(name + " was bound without a type parser");
        });
    }

    public Invocation(String name, List<Expression> arguments, BindContext context) {
        this(name, arguments, false, context);
    }

    public int count() {
        return arguments.size();
    }

    public Expression argument(int index) {
        return arguments.get(index);
    }

    /** The argument, cast as Spark implies for a parameter of that type. */
    public Expression argument(int index, DataType wanted) {
        return tryArgument(index, wanted).orElseThrow(() -> mismatch(index, wanted.sql()));
    }

    /** The argument, for a parameter that takes only its own type or a bare NULL. */
    public Expression exactly(int index, DataType wanted) {
        if (!type(index).equals(wanted) && type(index) != ScalarType.NULL) {
            throw mismatch(index, wanted.sql());
        }
        return argument(index, wanted);
    }

    public Optional<Expression> tryArgument(int index, DataType wanted) {
        return Coercion.forParameter(argument(index), wanted, context);
    }

    public DataType type(int index) {
        return argument(index).type();
    }

    /** The value of an argument that must not depend on the row. */
    public @Nullable Object constant(int index, DataType wanted) {
        Expression argument = argument(index, wanted);
        if (!argument.columns().isEmpty()) {
            throw DATATYPE_MISMATCH
                    .sub("NON_FOLDABLE_INPUT")
                    .error("Argument %d of %s must be a constant.", index + 1, name);
        }
        return Evaluator.fold(argument, new UnparsedValues()).value();
    }

    /** The error for an argument that is not {@code wanted}, such as "a number or an interval". */
    public MullionException mismatch(int index, String wanted) {
        return DATATYPE_MISMATCH
                .sub("UNEXPECTED_INPUT_TYPE")
                .error(
                        "Argument %d of %s must be %s, not %s.",
                        index + 1, name, wanted, type(index).sql());
    }

    /** Refuses a type whose values this function would have to compare, and cannot. */
    public static void checkOrderable(String function, DataType type) {
        if (!type.isOrderable()) {
            throw DATATYPE_MISMATCH
                    .sub("INVALID_ORDERING_TYPE")
                    .error("%s cannot compare values of type %s.", function, type.sql());
        }
    }

    /** The error for a number of arguments that lies within the function's bounds and still fits no form of it. */
    public MullionException wrongCount() {
        return Condition.WRONG_NUM_ARGS.error("%s has no form with %d arguments.", name, count());
    }

    void checkCount(int count, int min, int max) {
        if (count < min || count > max) {
            throw Condition.WRONG_NUM_ARGS.error("%s takes %s, not %d.", name, FunctionHelp.arguments(min, max), count);
        }
    }
}

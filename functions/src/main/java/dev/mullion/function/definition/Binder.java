package dev.mullion.function.definition;

import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Frame;
import dev.mullion.function.expression.WindowCall;
import java.util.List;
import java.util.function.BiFunction;

/** Checks a call and gives it its types. Its kind is the kind of the function. */
public sealed interface Binder {
    /** Binds a function of one row. */
    non-sealed interface OfScalar extends Binder {
        Expression bind(Invocation call);
    }

    /** Binds a function of one row and of its {@link dev.mullion.function.kernel.RowId}, as random functions are. */
    non-sealed interface OfRowId extends Binder {
        Expression bind(Invocation call, Expression rowId);
    }

    /**
     * Binds a function whose first arguments are values, and whose others are lambdas.
     *
     * @param operands how many arguments are values. The invocation holds only these.
     */
    record OfHigherOrder(int operands, BiFunction<Invocation, List<Lambda>, Expression> binder) implements OfScalar {
        @Override
        public Expression bind(Invocation call) {
            return binder.apply(call, List.of());
        }
    }

    /** Binds a function of a group, which also serves with OVER. */
    non-sealed interface OfAggregate extends Binder {
        AggregateCall bind(Invocation call);
    }

    /** Binds an aggregate that takes WITHIN GROUP. */
    interface OfOrdered extends OfAggregate {
        AggregateCall bind(Invocation call, WithinGroup order);

        /** The column name of a call that has the clause, from its name without it and the names of the keys. */
        String name(String call, List<String> keys, WithinGroup order);

        @Override
        default AggregateCall bind(Invocation call) {
            return bind(call, WithinGroup.NONE);
        }
    }

    /** Binds a function that needs OVER with an ORDER BY. */
    non-sealed interface OfWindow extends Binder {
        /**
         * The call's frame is {@code frame}, the written or default one, if the function reads it. Otherwise it is the
         * frame that Spark requires and shows for the function, and the analyzer refuses any other written frame.
         */
        WindowCall bind(Invocation call, Frame frame);
    }

    /** Binds a function that makes rows, as an array of structs: each struct is a row, and each field a column. */
    non-sealed interface OfGenerator extends Binder {
        Expression bind(Invocation call);

        /** Whether a null or empty array gives one row of nulls rather than none. */
        default boolean isOuter() {
            return false;
        }
    }
}

package dev.mullion.function.general.condition;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.FLOAT;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.decimal.DecimalTypes;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.kernel.UnparsedValues;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/** Declares and binds the comparison operators. */
final class Comparisons {
    private Comparisons() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                operator("=", "Tells whether two values are equal. NaN equals itself."),
                operator("<=>", "Tells whether two values are equal or both NULL. It never gives NULL."),
                operator("<", "Tells whether the first value is the lesser. NaN is above every number."),
                operator("<=", "Tells whether the first value is at most the second."),
                operator(">", "Tells whether the first value is the greater. NaN is above every number."),
                operator(">=", "Tells whether the first value is at least the second."),
                named("!=")
                        .arguments(2)
                        .doc("Tells whether two values differ.")
                        .example("1 != 2")
                        .naming((name, arguments) -> "(NOT " + Naming.INFIX.of("=", arguments) + ")")
                        .scalar(call -> Logic.not(bind("=", call.argument(0), call.argument(1), call.context()))),
                named("equal_null")
                        .arguments(2)
                        .doc("Tells whether two values are equal or both NULL, as <=> does.")
                        .example("equal_null(NULL, NULL)")
                        .scalar(call -> bind("<=>", call.argument(0), call.argument(1), call.context())),
                named("between")
                        .arguments(3)
                        .doc("Tells whether a value lies between two others, which are both included.")
                        .example("2 BETWEEN 1 AND 3")
                        .scalar(call -> Reuse.ofFirst(
                                call,
                                values -> Logical.and(List.of(
                                        bind(">=", values.get(0), values.get(1), call.context()),
                                        bind("<=", values.get(0), values.get(2), call.context()))))));
    }

    /** Compares values of any two types that can be compared. */
    static Expression bind(String operator, Expression left, Expression right, BindContext context) {
        if (Coercion.sameShape(left.type(), right.type())) {
            return ofOneShape(operator, left, right);
        }
        boolean roundsRightUp = operator.equals("<") || operator.equals(">=");
        if (roundsRightUp || operator.equals(">") || operator.equals("<=")) {
            return ofTwoTypes(
                    operator,
                    whole(left, right.type(), !roundsRightUp),
                    whole(right, left.type(), roundsRightUp),
                    context);
        }
        return ofTwoTypes(operator, left, right, context);
    }

    private static Expression ofTwoTypes(String operator, Expression left, Expression right, BindContext context) {
        DataType type = commonType(operator, left.type(), right.type(), context);
        Optional<Literal> narrowRight = narrowed(right, left.type(), type, context);
        if (narrowRight.isPresent()) {
            return ofOneShape(operator, left, narrowRight.get());
        }
        Optional<Literal> narrowLeft = narrowed(left, right.type(), type, context);
        if (narrowLeft.isPresent()) {
            return ofOneShape(operator, narrowLeft.get(), right);
        }
        return ofOneShape(operator, Casts.explicit(left, type, context), Casts.explicit(right, type, context));
    }

    static Expression ofOneShape(String operator, Expression left, Expression right) {
        Invocation.checkOrderable(operator, left.type());
        Call call =
                Call.of(operator, BOOLEAN, Order.kernel(operator, left.type().layout()), left, right);
        return operator.equals("<=>") ? call.neverNull() : call;
    }

    private static FunctionDefinition operator(String symbol, String doc) {
        return named(symbol)
                .arguments(2)
                .doc(doc)
                .example("1 " + symbol + " 2")
                .naming(Naming.INFIX)
                .scalar(call -> bind(symbol, call.argument(0), call.argument(1), call.context()));
    }

    private static DataType commonType(String operator, DataType a, DataType b, BindContext context) {
        boolean takesBooleanAsNumber = !context.ansi() && (operator.equals("=") || operator.equals("<=>"));
        if (takesBooleanAsNumber && ((a == BOOLEAN && b.isNumeric()) || (b == BOOLEAN && a.isNumeric()))) {
            return a == BOOLEAN ? b : a;
        }
        return Coercion.forComparison(a, b, context)
                .orElseThrow(() -> Invocation.DATATYPE_MISMATCH
                        .sub("BINARY_OP_DIFF_TYPES")
                        .error("%s cannot compare %s with %s.", operator, a.sql(), b.sql()));
    }

    /** A decimal literal that bounds an integer, rounded so that it divides the integers as before. */
    private static Expression whole(Expression side, DataType other, boolean up) {
        if (other.isIntegral() && side instanceof Literal literal && literal.value() instanceof BigDecimal bound) {
            BigDecimal whole = bound.setScale(0, up ? RoundingMode.CEILING : RoundingMode.FLOOR);
            return new Literal(whole, new DecimalType(whole.precision(), 0));
        }
        return side;
    }

    /**
     * A literal as a value of the other side's type, if comparing there gives what comparing in the {@code common} type
     * does. The other side then needs no cast, and a scan can skip data by it.
     */
    private static Optional<Literal> narrowed(Expression side, DataType other, DataType common, BindContext context) {
        if (!(side instanceof Literal) || !widensExactly(other, common)) {
            return Optional.empty();
        }
        Literal wide = tryCast(side, common, context);
        Literal narrow = tryCast(wide, other, context);
        return narrow.value() != null && tryCast(narrow, common, context).equals(wide)
                ? Optional.of(narrow)
                : Optional.empty();
    }

    private static boolean widensExactly(DataType from, DataType to) {
        if (to instanceof DecimalType decimal) {
            return from.isNumeric() && DecimalTypes.holds(decimal, DecimalTypes.of(from));
        }
        return from.isIntegral() ? to.isIntegral() || (to == DOUBLE && from != BIGINT) : from == FLOAT && to == DOUBLE;
    }

    private static Literal tryCast(Expression constant, DataType type, BindContext context) {
        return Evaluator.fold(Casts.orNull(constant, type, context), new UnparsedValues());
    }
}

package dev.mullion.function.general.number;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.columns.type.ScalarType.TINYINT;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.decimal.DecimalTypes;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.OnFailure;
import java.math.BigDecimal;
import java.util.List;

/** The two numbers of an operator. They have one type, or are both decimals. */
record Operands(Expression left, Expression right) {
    /**
     * Casts a call's arguments as Spark implies.
     *
     * @param ofNulls the type of two NULLs
     * @param onFailure the outcome of a string that is no number
     */
    static Operands of(Invocation call, DataType ofNulls, OnFailure onFailure) {
        BindContext context = call.context();
        DataType a = numberType(call, 0, ofNulls);
        DataType b = numberType(call, 1, ofNulls);
        DataType common =
                Coercion.commonTypeWithoutStrings(List.of(a, b), context).orElseThrow();
        Expression left = Casts.convert(call.argument(0), a, context, onFailure);
        Expression right = Casts.convert(call.argument(1), b, context, onFailure);
        return common instanceof DecimalType
                ? new Operands(asDecimal(left, context), asDecimal(right, context))
                : new Operands(left, right).as(common, context);
    }

    DataType type() {
        return left.type();
    }

    Operands as(DataType type, BindContext context) {
        return new Operands(Casts.explicit(left, type, context), Casts.explicit(right, type, context));
    }

    Call call(String name, DataType result, Kernel kernel) {
        return Call.of(name, result, kernel, left, right);
    }

    static MullionException mismatch(Invocation call, String wanted) {
        return Invocation.DATATYPE_MISMATCH
                .sub(call.type(0).equals(call.type(1)) ? "BINARY_OP_WRONG_TYPE" : "BINARY_OP_DIFF_TYPES")
                .error(
                        "%s takes %s, not %s and %s.",
                        call.name(), wanted, call.type(0).sql(), call.type(1).sql());
    }

    private static DataType numberType(Invocation call, int index, DataType ofNulls) {
        DataType type = call.type(index);
        DataType other = call.type(1 - index);
        if (type == NULL) {
            return other.isNumeric() ? other : ofNulls;
        }
        if (type == STRING && (other.isNumeric() || !call.context().ansi())) {
            return other.isIntegral() && call.context().ansi() ? BIGINT : DOUBLE;
        }
        if (!type.isNumeric()) {
            throw mismatch(call, "numbers");
        }
        return type;
    }

    /** An integer literal counts with the digits that it has, and not with those of its type. */
    private static Expression asDecimal(Expression number, BindContext context) {
        if (number instanceof Literal(Number value, DataType type) && type.isIntegral() && type != TINYINT) {
            BigDecimal exact = BigDecimal.valueOf(value.longValue());
            return new Literal(exact, new DecimalType(exact.precision(), 0));
        }
        return Casts.explicit(number, DecimalTypes.of(number.type()), context);
    }
}

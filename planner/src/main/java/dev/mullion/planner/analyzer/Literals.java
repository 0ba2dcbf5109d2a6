package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_TYPED_LITERAL;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.time.TimeException;
import dev.mullion.time.text.DateText;
import dev.mullion.time.text.SpecialValue;
import dev.mullion.time.text.TimestampText;
import org.jspecify.annotations.Nullable;

/** Binds literals, and computes the expressions that must be constants. */
final class Literals {
    private Literals() {}

    static Bound bind(Literal literal, Environment environment) {
        return new Bound(literal, () -> GeneratedNames.literal(literal, environment.context()));
    }

    static Bound bind(Expr.DatetimeLiteral literal, Environment environment) {
        try {
            return bind(new Literal(value(literal, environment.context()), literal.type()), environment);
        } catch (TimeException invalid) {
            throw INVALID_TYPED_LITERAL.error("%s", invalid.getMessage());
        }
    }

    /** The value of an expression that reads no column. */
    static @Nullable Object fold(Expression constant) {
        return Evaluator.fold(constant, new UnparsedValues()).value();
    }

    private static Object value(Expr.DatetimeLiteral literal, BindContext context) {
        String text = literal.text();
        SpecialValue special = SpecialValue.find(text);
        if (literal.type() == ScalarType.DATE) {
            return special == null ? DateText.parse(text) : special.date(context.now(), context.zone());
        }
        if (literal.type() == ScalarType.TIMESTAMP) {
            return special == null
                    ? TimestampText.parse(text, context.zone())
                    : special.instant(context.now(), context.zone());
        }
        return special == null ? TimestampText.parseLocal(text) : special.local(context.now(), context.zone());
    }
}

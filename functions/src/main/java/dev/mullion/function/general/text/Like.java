package dev.mullion.function.general.text;

import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Preparer;
import java.util.List;
import java.util.function.UnaryOperator;

/** The kernel of LIKE, for one escape character. */
record Like(char escape) implements Kernel {
    private static final Condition INVALID_ESCAPE_CHAR = new Condition("INVALID_ESCAPE_CHAR", "42604");

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("like")
                        .arguments(2, 3)
                        .doc(
                                "Tells whether a string fits a pattern, in which _ is any character and % any number of them.")
                        .example("'window' LIKE 'w_n%'")
                        .naming((name, arguments) -> arguments.get(0) + " LIKE " + arguments.get(1)
                                + (arguments.size() == 2 || arguments.get(2).equals("\\")
                                        ? ""
                                        : " ESCAPE '" + arguments.get(2) + "'"))
                        .scalar(call -> bind(call, UnaryOperator.identity())),
                named("ilike")
                        .arguments(2, 3)
                        .doc("Tells whether a string fits a pattern of LIKE in any letter case.")
                        .example("'Window' ILIKE 'w%'")
                        .naming((name, arguments) -> Naming.CALL.of(name, arguments.subList(0, 2)))
                        .scalar(call -> bind(call, text -> Call.of("lower", STRING, LetterCaseLoops.lower(), text))));
    }

    private static Expression bind(Invocation call, UnaryOperator<Expression> normalize) {
        Object written = call.count() == 3 ? call.constant(2, STRING) : "\\";
        if (!(written instanceof String escape) || escape.length() != 1) {
            throw INVALID_ESCAPE_CHAR.error("The escape of %s must be exactly one character.", call.name());
        }
        return Call.of(
                "like",
                BOOLEAN,
                new Like(escape.charAt(0)),
                normalize.apply(call.argument(0, STRING)),
                normalize.apply(call.argument(1, STRING)));
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        BytesVector texts = (BytesVector) arguments.column(0).flatten();
        Preparer.Column<LikePattern> patterns =
                new Preparer<>(pattern -> new LikePattern(pattern, escape)).prepare(arguments.column(1), texts.nulls());
        boolean[] nulls = patterns.nulls();
        boolean[] fits = new boolean[arguments.size()];
        for (int row = 0; row < fits.length; row++) {
            fits[row] = (nulls == null || !nulls[row]) && patterns.get(row).matches(texts.get(row));
        }
        return new BooleanVector(fits.length, fits, nulls);
    }
}

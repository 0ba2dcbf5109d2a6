package dev.mullion.function.definition;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;

/** A function that a query passes as an argument. Its body is bound once the types of its parameters are known. */
public interface Lambda {
    /** How every parameter appears in a generated column name. */
    String PARAMETER = "namedlambdavariable()";

    /** How a lambda appears in a generated column name. */
    static String name(String body, int parameters) {
        return "lambdafunction(" + body + (", " + PARAMETER).repeat(parameters) + ")";
    }

    /** Whether it has so many parameters. A plain value that stands for a function has any number. */
    boolean takes(int count);

    /** The body, in which {@code parameters} stand for the parameters. It is an error if their number is wrong. */
    Expression bind(List<Column> parameters);
}

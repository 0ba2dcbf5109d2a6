package dev.mullion.planner.analyzer;

import static dev.mullion.columns.error.Condition.UNEXPECTED_INPUT_TYPE;
import static dev.mullion.columns.error.Condition.UNEXPECTED_POSITIONAL_ARGUMENT;
import static dev.mullion.columns.error.Condition.WRONG_NUM_ARGS;
import static dev.mullion.planner.analyzer.AnalysisConditions.DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT;
import static dev.mullion.planner.analyzer.AnalysisConditions.NAMED_PARAMETERS_NOT_SUPPORTED;
import static dev.mullion.planner.analyzer.AnalysisConditions.REQUIRED_PARAMETER_NOT_FOUND;
import static dev.mullion.planner.analyzer.AnalysisConditions.UNRECOGNIZED_PARAMETER_NAME;

import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation.Argument;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Matches the arguments of a table function with its parameters, by position and then by name. */
final class TableArguments {
    private final String function;
    private final List<String> parameters;
    private final Map<String, Argument> given = new HashMap<>();

    TableArguments(String function, List<String> parameters, List<Argument> arguments) {
        this.function = function;
        this.parameters = parameters;
        boolean afterNamed = false;
        for (Argument argument : arguments) {
            String name = argument.parameter();
            add(name == null ? nextParameter(argument, afterNamed) : name.toUpperCase(Locale.ROOT), argument);
            afterNamed |= name != null;
        }
    }

    /** The arguments of a function that takes only values, by position. */
    static List<Expr> values(String function, List<Argument> arguments) {
        List<Expr> values = new ArrayList<>();
        for (Argument argument : arguments) {
            if (argument.parameter() != null) {
                throw NAMED_PARAMETERS_NOT_SUPPORTED
                        .error("The arguments of %s have no names.", function)
                        .at(argument.position());
            }
            values.add(value(function, argument));
        }
        return values;
    }

    boolean has(String parameter) {
        return given.containsKey(parameter);
    }

    Expr value(String parameter) {
        return value(function, required(parameter));
    }

    Argument.Rows rows(String parameter) {
        Argument argument = required(parameter);
        if (argument instanceof Argument.Rows rows) {
            return rows;
        }
        throw UNEXPECTED_INPUT_TYPE
                .error("%s needs a table here: TABLE name, or a query in brackets.", function)
                .at(argument.position());
    }

    private static Expr value(String function, Argument argument) {
        if (argument instanceof Argument.Value value) {
            return value.value();
        }
        throw UNEXPECTED_INPUT_TYPE.error("%s takes no table here.", function).at(argument.position());
    }

    private Argument required(String parameter) {
        Argument argument = given.get(parameter);
        if (argument == null) {
            throw REQUIRED_PARAMETER_NOT_FOUND
                    .error("%s lacks its argument %s.", function, parameter)
                    .hint(usage());
        }
        return argument;
    }

    private String nextParameter(Argument argument, boolean afterNamed) {
        if (afterNamed) {
            throw UNEXPECTED_POSITIONAL_ARGUMENT
                    .error("An argument that follows a named one needs a name too.")
                    .at(argument.position());
        }
        if (given.size() == parameters.size()) {
            throw WRONG_NUM_ARGS
                    .error("%s takes at most %d arguments.", function, parameters.size())
                    .at(argument.position())
                    .hint(usage());
        }
        return parameters.get(given.size());
    }

    private void add(String parameter, Argument argument) {
        if (!parameters.contains(parameter)) {
            throw UNRECOGNIZED_PARAMETER_NAME
                    .error("%s has no parameter named %s.", function, Quoting.name(parameter))
                    .at(argument.position())
                    .hint(usage());
        }
        Argument earlier = given.put(parameter, argument);
        if (earlier != null) {
            throw DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT
                    .sub(earlier.parameter() == null ? "BOTH_POSITIONAL_AND_NAMED" : "DOUBLE_NAMED_ARGUMENT_REFERENCE")
                    .error("%s is given twice.", parameter)
                    .at(argument.position());
        }
    }

    private String usage() {
        return "Its parameters are " + String.join(", ", parameters) + ".";
    }
}

package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.NAMED_PARAMETERS_NOT_SUPPORTED;

import dev.mullion.columns.error.MullionException;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Puts the arguments that a call names with {@code =>} in the places of their parameters. */
final class NamedArguments {
    private NamedArguments() {}

    static Expr.Call inOrder(Expr.Call call, FunctionDefinition function) {
        List<FunctionDefinition.Parameter> parameters = function.parameters();
        boolean isComplete = call.arguments().size() >= function.minArguments()
                && call.arguments().stream().noneMatch(Expr.NamedArgument.class::isInstance);
        if (parameters.isEmpty() || isComplete) {
            return call;
        }
        List<String> names = parameters.stream()
                .map(parameter -> parameter.name().toUpperCase(Locale.ROOT))
                .toList();
        TableArguments given = new TableArguments(
                call.name(),
                names,
                call.arguments().stream().map(NamedArguments::argument).toList());
        List<Expr> arguments = new ArrayList<>();
        for (String name : names) {
            Literal orElse = parameters.get(arguments.size()).orElse();
            arguments.add(
                    orElse == null || given.has(name)
                            ? given.value(name)
                            : new Expr.Literal(orElse.value(), orElse.type(), call.position()));
        }
        return new Expr.Call(call.name(), arguments, call.modifiers(), call.position());
    }

    static MullionException refused(Expr.NamedArgument argument) {
        return NAMED_PARAMETERS_NOT_SUPPORTED.error(
                "This function takes its arguments by position. Leave out %s =>.", Quoting.name(argument.name()));
    }

    private static Relation.Argument argument(Expr written) {
        return written instanceof Expr.NamedArgument named
                ? new Relation.Argument.Value(named.name(), named.value(), named.position())
                : new Relation.Argument.Value(null, written, written.position());
    }
}

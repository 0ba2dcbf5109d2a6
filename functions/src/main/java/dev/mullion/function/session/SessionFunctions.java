package dev.mullion.function.session;

import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Case;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.List;

/** This package's entries for the function table. */
public final class SessionFunctions {
    private static final String CURRENT_DATABASE = "mullion.current.database";
    private static final Condition USER_RAISED = new Condition("USER_RAISED_EXCEPTION", "P0001");

    private SessionFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return List.of(
                named("current_user", "user", "session_user")
                        .arguments(0)
                        .doc("The name of the operating system's user who runs the session.")
                        .example("current_user()")
                        .scalar(call -> Literal.of(System.getProperty("user.name"))),
                named("current_catalog")
                        .arguments(0)
                        .doc("The name of the one catalog, which is the name that Spark gives its own.")
                        .example("current_catalog()")
                        .scalar(call -> Literal.of("spark_catalog")),
                named("current_database", "current_schema")
                        .arguments(0)
                        .naming(Naming.CALL.as("current_schema"))
                        .doc("The database in which a table's name is looked up if it names none.")
                        .example("current_database()")
                        .scalar(call -> Literal.of(
                                call.context().settings().values().getOrDefault(CURRENT_DATABASE, "default"))),
                named("version")
                        .arguments(0)
                        .doc("The version of Spark whose SQL this is, and then the engine's name.")
                        .example("version()")
                        .scalar(call -> Literal.of("4.1.2 mullion")),
                named("raise_error")
                        .naming((name, arguments) ->
                                "raise_error(USER_RAISED_EXCEPTION, map(errorMessage, " + arguments.getFirst() + "))")
                        .doc("Stops the query with a message, if a row reaches the call.")
                        .example("if(2 < 1, raise_error('out of order'), 'fine')")
                        .scalar(call -> raise(call.argument(0, ScalarType.STRING))),
                named("assert_true")
                        .arguments(1, 2)
                        .naming((name, arguments) -> Naming.withDefaults(
                                        1, "'" + arguments.getFirst() + "' is not true!")
                                .of(name, arguments))
                        .doc(
                                "Gives null if a condition is true, and otherwise stops the query with an optional message.")
                        .example("assert_true(1 < 2, 'out of order')")
                        .scalar(SessionFunctions::assertTrue));
    }

    private static Expression assertTrue(Invocation call) {
        if (call.type(0) != ScalarType.BOOLEAN && call.type(0) != ScalarType.NULL) {
            throw call.mismatch(0, "a condition");
        }
        Expression message = call.count() == 2
                ? call.argument(1, ScalarType.STRING)
                : Literal.of("The condition of assert_true is not true.");
        return new Case(List.of(call.argument(0, ScalarType.BOOLEAN), Literal.NULL, raise(message)));
    }

    private static Expression raise(Expression message) {
        return Call.of("raise_error", ScalarType.NULL, new Raise(), message);
    }

    private record Raise() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            throw new MullionException(
                    USER_RAISED, String.valueOf(Values.get(arguments.column(0), 0, ScalarType.STRING)));
        }

        @Override
        public boolean addsNulls() {
            return true;
        }
    }
}

package dev.mullion.function.general;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.BINARY;
import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.FLOAT;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.SMALLINT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.columns.type.ScalarType.TINYINT;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.expression.Literal;
import java.util.List;

/** {@code typeof}, and the casts that are written as a call of the type's name. */
final class TypeFunctions {
    private TypeFunctions() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("typeof")
                        .doc("Gives the name of a value's type.")
                        .example("typeof(1.5)")
                        .scalar(call -> Literal.of(call.type(0).simpleName())),
                cast("boolean", BOOLEAN, "'yes'"),
                cast("tinyint", TINYINT, "'12'"),
                cast("smallint", SMALLINT, "'12'"),
                cast("int", INT, "12.7"),
                cast("bigint", BIGINT, "12.7"),
                cast("float", FLOAT, "'1.5'"),
                cast("double", DOUBLE, "'1.5'"),
                cast("decimal", new DecimalType(10, 0), "12.7"),
                cast("string", STRING, "12"),
                cast("binary", BINARY, "'abc'"));
    }

    private static FunctionDefinition cast(String name, DataType type, String argument) {
        return named(name)
                .doc("Casts a value to " + type.sql() + ".")
                .example(name + "(" + argument + ")")
                .naming((called, arguments) -> arguments.getFirst())
                .scalar(call -> Casts.explicit(call.argument(0), type, call.context()));
    }
}

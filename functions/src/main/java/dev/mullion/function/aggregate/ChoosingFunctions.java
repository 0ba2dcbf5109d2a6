package dev.mullion.function.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.IgnoreNulls;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Aggregator;
import java.util.List;

/** The aggregates that give one of their group's values. */
final class ChoosingFunctions {
    private static final String NUMBERS = " FROM VALUES (NULL), (7), (4), (NULL) AS t(v)";
    private static final String CITIES = " FROM VALUES ('Oslo', 3), ('Lima', 22), ('Cairo', 19) AS t(city, degrees)";

    private ChoosingFunctions() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                FunctionDefinition.named("min")
                        .doc("The least value that is not null.")
                        .example("SELECT min(v)" + NUMBERS)
                        .aggregate(call -> extreme(call, orderable(call, 0), false)),
                FunctionDefinition.named("max")
                        .doc("The greatest value that is not null. NaN is greater than every number.")
                        .example("SELECT max(v)" + NUMBERS)
                        .aggregate(call -> extreme(call, orderable(call, 0), true)),
                FunctionDefinition.named("bool_and", "every")
                        .doc("Whether all the conditions that are not null are true.")
                        .example("SELECT bool_and(v > 5)" + NUMBERS)
                        .aggregate(call -> extreme(call, call.argument(0, ScalarType.BOOLEAN), false)),
                FunctionDefinition.named("bool_or", "any", "some")
                        .doc("Whether any of the conditions that are not null is true.")
                        .example("SELECT bool_or(v > 5)" + NUMBERS)
                        .aggregate(call -> extreme(call, call.argument(0, ScalarType.BOOLEAN), true)),
                FunctionDefinition.named("min_by")
                        .arguments(2)
                        .doc("The first argument of the row whose second is least. Of tied rows, the last counts.")
                        .example("SELECT min_by(city, degrees)" + CITIES)
                        .aggregate(call -> byKey(call, false)),
                FunctionDefinition.named("max_by")
                        .arguments(2)
                        .doc("The first argument of the row whose second is greatest. Of tied rows, the last counts.")
                        .example("SELECT max_by(city, degrees)" + CITIES)
                        .aggregate(call -> byKey(call, true)),
                byPosition(false, "The value of the first row.", "first", "first_value"),
                byPosition(true, "The value of the last row.", "last", "last_value"),
                byPosition(false, "The value of one of the rows.", "any_value"));
    }

    private static FunctionDefinition byPosition(boolean last, String doc, String... names) {
        return FunctionDefinition.named(names)
                .arguments(1, 2)
                .takesIgnoreNulls()
                .naming((name, arguments) -> Naming.CALL.of(name, arguments.subList(0, 1)))
                .doc(doc + " IGNORE NULLS, or true as a second argument, skips the rows where it is null.")
                .example("SELECT " + names[0] + "(v) IGNORE NULLS" + NUMBERS)
                .aggregate(call -> {
                    Choice choice = Choice.byPosition(call.type(0), last, IgnoreNulls.of(call, 1));
                    return new AggregateCall(call.name(), choice, List.of(call.argument(0)), call.type(0), true);
                });
    }

    private static AggregateCall extreme(Invocation call, Expression value, boolean greatest) {
        DataType type = value.type();
        Aggregator aggregator = switch (type.layout()) {
            case BOOLEAN, INT, LONG, DOUBLE -> new WordExtreme(type.layout(), greatest);
            case BYTES -> new BytesExtreme(greatest);
            case INT128, STRUCT, ARRAY, OBJECT -> Choice.ofExtreme(type, greatest);
        };
        return new AggregateCall(call.name(), aggregator, List.of(value), type, true);
    }

    private static AggregateCall byKey(Invocation call, boolean greatest) {
        Choice choice = Choice.byKey(call.type(0), orderable(call, 1).type(), greatest);
        return new AggregateCall(call.name(), choice, call.arguments(), call.type(0), true);
    }

    private static Expression orderable(Invocation call, int index) {
        Invocation.checkOrderable(call.name(), call.type(index));
        return call.argument(index);
    }
}

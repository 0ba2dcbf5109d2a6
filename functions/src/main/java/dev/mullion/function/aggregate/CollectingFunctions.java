package dev.mullion.function.aggregate;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.AggregateCall;
import java.util.List;

/** The aggregates that keep their group's values: lists and sets. */
final class CollectingFunctions {
    private static final String NUMBERS = " FROM VALUES (7), (4), (NULL), (7), (1) AS t(v)";

    private CollectingFunctions() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                FunctionDefinition.named("collect_list", "array_agg")
                        .naming(Naming.CALL.as("collect_list"))
                        .doc("An array of the values that are not null, in the order of their rows.")
                        .example("SELECT collect_list(v)" + NUMBERS)
                        .aggregate(CollectingFunctions::list),
                FunctionDefinition.named("collect_set")
                        .doc("An array of the distinct values that are not null, in the order they first appear.")
                        .example("SELECT collect_set(v)" + NUMBERS)
                        .aggregate(CollectingFunctions::set));
    }

    private static AggregateCall list(Invocation call) {
        Holistic list = new Holistic(List.of(call.type(0)), false, new Summary.Collect());
        return new AggregateCall(call.name(), list, call.arguments(), new ArrayType(call.type(0), false), false);
    }

    private static AggregateCall set(Invocation call) {
        if (call.type(0).holdsMap()) {
            throw Invocation.DATATYPE_MISMATCH
                    .sub("UNSUPPORTED_INPUT_TYPE")
                    .error(
                            "collect_set cannot tell maps apart, so it does not take %s.",
                            call.type(0).sql());
        }
        return Modifiers.distinct(list(call));
    }
}

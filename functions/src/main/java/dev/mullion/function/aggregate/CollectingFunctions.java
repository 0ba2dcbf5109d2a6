package dev.mullion.function.aggregate;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The aggregates that keep their group's values: lists, sets and exact percentiles. */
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
                        .aggregate(CollectingFunctions::set),
                FunctionDefinition.named("median")
                        .doc("The middle of the numbers or intervals that are not null, or halfway between two.")
                        .example("SELECT median(v)" + NUMBERS)
                        .aggregate(call -> percentiles(call, List.of(0.5), false)),
                FunctionDefinition.named("percentile")
                        .arguments(2, 3)
                        .naming(Naming.withDefaults(2, "1"))
                        .doc("The exact percentile at a fraction from 0 to 1, or at each of an array of fractions. "
                                + "A third argument says how many times each row counts.")
                        .example("SELECT percentile(v, 0.25)" + NUMBERS)
                        .aggregate(call -> percentiles(call, fractions(call), call.type(1) instanceof ArrayType)));
    }

    private static AggregateCall list(Invocation call) {
        Holistic list = new Holistic(List.of(call.type(0)), false, new Summary.Collect());
        return new AggregateCall(call.name(), list, call.arguments(), new ArrayType(call.type(0), false), false);
    }

    private static AggregateCall set(Invocation call) {
        if (hasMap(call.type(0))) {
            throw Invocation.DATATYPE_MISMATCH
                    .sub("UNSUPPORTED_INPUT_TYPE")
                    .error(
                            "collect_set cannot tell maps apart, so it does not take %s.",
                            call.type(0).sql());
        }
        return Modifiers.distinct(list(call));
    }

    private static boolean hasMap(DataType type) {
        return type instanceof MapType
                || (type instanceof ArrayType array && hasMap(array.element()))
                || (type instanceof StructType struct && struct.types().stream().anyMatch(CollectingFunctions::hasMap));
    }

    private static AggregateCall percentiles(Invocation call, List<Double> fractions, boolean asArray) {
        DataType type = switch (call.type(0)) {
            case YearMonthType ignored -> YearMonthType.YEAR_TO_MONTH;
            case DayTimeType ignored -> DayTimeType.DAY_TO_SECOND;
            default -> ScalarType.DOUBLE;
        };
        Expression value = type == ScalarType.DOUBLE
                ? call.tryArgument(0, type).orElseThrow(() -> call.mismatch(0, "a number or an interval"))
                : call.argument(0);
        List<Expression> arguments = call.count() == 3 ? List.of(value, frequency(call)) : List.of(value);
        Holistic aggregator = new Holistic(
                arguments.stream().map(Expression::type).toList(),
                false,
                new Percentiles(fractions, type.layout(), asArray));
        return new AggregateCall(call.name(), aggregator, arguments, asArray ? new ArrayType(type, false) : type, true);
    }

    private static Expression frequency(Invocation call) {
        if (!call.type(2).isIntegral() && call.type(2) != ScalarType.NULL) {
            throw call.mismatch(2, "a whole number");
        }
        return call.argument(2, ScalarType.BIGINT);
    }

    private static List<Double> fractions(Invocation call) {
        Object value = call.constant(
                1, call.type(1) instanceof ArrayType ? new ArrayType(ScalarType.DOUBLE, true) : ScalarType.DOUBLE);
        List<Double> fractions = new ArrayList<>();
        for (Object element : value instanceof List<?> list ? list : Collections.singletonList(value)) {
            if (!(element instanceof Double fraction)) {
                throw Invocation.DATATYPE_MISMATCH.sub("UNEXPECTED_NULL").error("A fraction of percentile is null.");
            }
            if (!(fraction >= 0 && fraction <= 1)) {
                throw Invocation.DATATYPE_MISMATCH
                        .sub("VALUE_OUT_OF_RANGE")
                        .error("A fraction of percentile must lie from 0 to 1, and %s does not.", fraction);
            }
            fractions.add(fraction);
        }
        return List.copyOf(fractions);
    }
}

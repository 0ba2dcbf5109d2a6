package dev.mullion.function.aggregate;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.function.definition.Binder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.definition.WithinGroup;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The exact percentiles. */
public final class PercentileFunctions {
    private static final String NUMBERS = " FROM VALUES (7), (4), (NULL), (7), (1) AS t(v)";

    private PercentileFunctions() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                FunctionDefinition.named("median")
                        .doc("The middle of the numbers or intervals that are not null, or halfway between two.")
                        .example("SELECT median(v)" + NUMBERS)
                        .aggregate(call -> percentiles(call, List.of(0.5), false, false)),
                FunctionDefinition.named("percentile")
                        .arguments(2, 3)
                        .naming(Naming.withDefaults(2, "1"))
                        .doc("The exact percentile at a fraction from 0 to 1, or at each of an array of fractions. "
                                + "A third argument says how many times each row counts.")
                        .example("SELECT percentile(v, 0.25)" + NUMBERS)
                        .aggregate(call -> percentiles(call, fractions(call), false, false)),
                FunctionDefinition.named("percentile_cont")
                        .doc("The percentile at a fraction of the order that WITHIN GROUP gives. "
                                + "It lies on the line between the two nearest values.")
                        .example("SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY v)" + NUMBERS)
                        .aggregate(new Ordered(false)),
                FunctionDefinition.named("percentile_disc")
                        .doc(
                                "The first value, in the order that WITHIN GROUP gives, by which a fraction of all is reached.")
                        .example("SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY v)" + NUMBERS)
                        .aggregate(new Ordered(true)));
    }

    /** The second argument, which is a fraction or an array of them. */
    public static List<Double> fractions(Invocation call) {
        Object value = call.constant(
                1, call.type(1) instanceof ArrayType ? new ArrayType(ScalarType.DOUBLE, true) : ScalarType.DOUBLE);
        List<Double> fractions = new ArrayList<>();
        for (Object element : value instanceof List<?> list ? list : Collections.singletonList(value)) {
            if (!(element instanceof Double fraction)) {
                throw Invocation.DATATYPE_MISMATCH
                        .sub("UNEXPECTED_NULL")
                        .error("A fraction of %s is null.", call.name());
            }
            if (!(fraction >= 0 && fraction <= 1)) {
                throw Invocation.DATATYPE_MISMATCH
                        .sub("VALUE_OUT_OF_RANGE")
                        .error("A fraction of %s must lie from 0 to 1, and %s does not.", call.name(), fraction);
            }
            fractions.add(fraction);
        }
        return List.copyOf(fractions);
    }

    private static AggregateCall percentiles(
            Invocation call, List<Double> fractions, boolean discrete, boolean descending) {
        DataType type = switch (call.type(0)) {
            case YearMonthType ignored -> YearMonthType.YEAR_TO_MONTH;
            case DayTimeType ignored -> DayTimeType.DAY_TO_SECOND;
            default -> ScalarType.DOUBLE;
        };
        Expression value = type == ScalarType.DOUBLE
                ? call.tryArgument(0, type).orElseThrow(() -> call.mismatch(0, "a number or an interval"))
                : call.argument(0);
        List<Expression> arguments = call.count() == 3 ? List.of(value, frequency(call)) : List.of(value);
        boolean asArray = call.count() > 1 && call.type(1) instanceof ArrayType;
        Holistic aggregator = new Holistic(
                arguments.stream().map(Expression::type).toList(),
                false,
                new Percentiles(fractions, type.layout(), asArray, discrete, descending));
        return new AggregateCall(call.name(), aggregator, arguments, asArray ? new ArrayType(type, false) : type, true);
    }

    private static Expression frequency(Invocation call) {
        if (!call.type(2).isIntegral() && call.type(2) != ScalarType.NULL) {
            throw call.mismatch(2, "a whole number");
        }
        return call.argument(2, ScalarType.BIGINT);
    }

    private record Ordered(boolean discrete) implements Binder.OfOrdered {
        @Override
        public AggregateCall bind(Invocation call, WithinGroup order) {
            Invocation plain =
                    new Invocation(call.name(), List.of(order.onlyKey(call.name()), call.argument(0)), call.context());
            return percentiles(plain, fractions(plain), discrete, order.descending());
        }

        @Override
        public String name(String call, List<String> keys, WithinGroup order) {
            return call + WithinGroup.name(keys.getFirst() + (order.descending() ? " DESC" : ""));
        }
    }
}

package dev.mullion.function.place;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.FLOAT;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.RowId;
import java.util.List;

/** This package's entries for the function table. */
public final class PlaceFunctions {
    private static final Condition UNFOLDABLE_SEED = new Condition("SEED_EXPRESSION_IS_UNFOLDABLE", "42K08");
    private static final Condition INVALID_PARAMETER = Condition.INVALID_PARAMETER_VALUE;

    private static final Naming WITHOUT_SEED =
            (name, arguments) -> Naming.CALL.of(name, arguments.subList(0, name.equals("shuffle") ? 1 : 0));

    private PlaceFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return List.of(
                named("monotonically_increasing_id")
                        .arguments(0)
                        .doc("A number that is unique to the row and rises from row to row, with gaps between parts.")
                        .example("monotonically_increasing_id()")
                        .ofRowId((call, id) -> Call.of(call.name(), BIGINT, PlaceFunctionsLoops.id(), id)),
                named("spark_partition_id")
                        .arguments(0)
                        .naming(Naming.CALL.as("SPARK_PARTITION_ID"))
                        .doc("The number of the part of the input that the row is in, from 0.")
                        .example("spark_partition_id()")
                        .ofRowId((call, id) -> Call.of(call.name(), INT, PlaceFunctionsLoops.part(), id)),
                named("rand", "random")
                        .arguments(0, 1)
                        .naming(Naming.CALL.as("rand"))
                        .doc("A random number from 0 up to 1. A seed makes the numbers the same in every run.")
                        .example("rand(42)")
                        .ofRowId((call, id) -> rand(onlySeed(call), id)),
                named("randn")
                        .arguments(0, 1)
                        .doc("A random number of the standard normal distribution, with an optional seed.")
                        .example("randn(42)")
                        .ofRowId((call, id) ->
                                Call.of(call.name(), DOUBLE, new RandomKernels.Normal(onlySeed(call)), id)),
                named("uniform")
                        .arguments(2, 3)
                        .doc("A random number between two constants, in their type, with an optional seed.")
                        .example("uniform(1, 7, 42)")
                        .ofRowId(PlaceFunctions::uniform),
                named("randstr")
                        .arguments(1, 2)
                        .doc("Random digits and letters of a constant length, with an optional seed.")
                        .example("randstr(8, 42)")
                        .ofRowId(PlaceFunctions::text),
                named("uuid")
                        .arguments(0, 1)
                        .naming(WITHOUT_SEED)
                        .doc("A random UUID as text, with an optional seed. It can be predicted, so it is no secret.")
                        .example("uuid(42)")
                        .ofRowId((call, id) ->
                                Call.of(call.name(), STRING, new RandomKernels.Uuid(literalSeed(call, 0)), id)),
                named("shuffle")
                        .arguments(1, 2)
                        .naming(WITHOUT_SEED)
                        .doc("The elements of an array in a random order, with an optional seed.")
                        .example("shuffle(array(1, 2, 3, 4), 42)")
                        .ofRowId(PlaceFunctions::shuffle));
    }

    @Loop
    static long id(long id) {
        return id;
    }

    @Loop
    static int part(long id) {
        return RowId.part(id);
    }

    @Loop
    static double between(double low, double high, double fraction) {
        return low + (high - low) * fraction;
    }

    private static Expression rand(long seed, Expression id) {
        return Call.of("rand", DOUBLE, new RandomKernels.Uniform(seed), id);
    }

    private static Expression uniform(Invocation call, Expression id) {
        DataType type = wider(boundType(call, 0), boundType(call, 1));
        Expression value = Call.of(
                call.name(),
                DOUBLE,
                PlaceFunctionsLoops.between(),
                new Literal(call.constant(0, DOUBLE), DOUBLE),
                new Literal(call.constant(1, DOUBLE), DOUBLE),
                rand(seed(call, 2), id));
        return Casts.explicit(value, type, call.context());
    }

    private static DataType boundType(Invocation call, int index) {
        if (call.type(index) != NULL && !call.type(index).isNumeric()) {
            throw call.mismatch(index, "a number");
        }
        return call.type(index) == NULL ? DOUBLE : call.type(index);
    }

    /** A decimal is not widened for the other bound. */
    private static DataType wider(DataType low, DataType high) {
        if (low instanceof DecimalType a && high instanceof DecimalType b) {
            return a.scale() >= b.scale() && a.precision() - a.scale() >= b.precision() - b.scale() ? a : b;
        }
        for (DataType type : List.of(DOUBLE, FLOAT)) {
            if (low == type || high == type) {
                return type;
            }
        }
        List<DataType> integers = List.of(ScalarType.TINYINT, ScalarType.SMALLINT, INT, BIGINT);
        return !low.isIntegral() || (high.isIntegral() && integers.indexOf(low) > integers.indexOf(high)) ? low : high;
    }

    private static Expression text(Invocation call, Expression id) {
        int length = call.constant(0, INT) instanceof Integer written ? written : 0;
        if (length < 0) {
            throw INVALID_PARAMETER.sub("LENGTH").error("The length of randstr is %d, below zero.", length);
        }
        return Call.of(call.name(), STRING, new RandomKernels.Text(seed(call, 1), length), id);
    }

    private static Expression shuffle(Invocation call, Expression id) {
        Expression array = call.type(0) == NULL ? new Literal(null, new ArrayType(NULL, true)) : call.argument(0);
        if (!(array.type() instanceof ArrayType)) {
            throw call.mismatch(0, "an array");
        }
        return Call.of(call.name(), array.type(), new RandomKernels.Shuffle(literalSeed(call, 1)), id, array);
    }

    private static long onlySeed(Invocation call) {
        if (call.count() > 0 && !call.argument(0).columns().isEmpty()) {
            throw UNFOLDABLE_SEED.error("The seed of %s must be a constant.", call.name());
        }
        return seed(call, 0);
    }

    private static long literalSeed(Invocation call, int index) {
        if (index < call.count() && !(call.argument(index) instanceof Literal && isSeed(call.type(index)))) {
            throw INVALID_PARAMETER.sub("LONG").error("The seed of %s must be a whole number.", call.name());
        }
        return seed(call, index);
    }

    /** The seed at {@code index}, where null means 0, or a new one if none is written. */
    private static long seed(Invocation call, int index) {
        if (index == call.count()) {
            return call.context().nextSeed();
        }
        if (!isSeed(call.type(index))) {
            throw call.mismatch(index, "an INT or a BIGINT");
        }
        return call.constant(index, BIGINT) instanceof Long seed ? seed : 0;
    }

    private static boolean isSeed(DataType type) {
        return type == INT || type == BIGINT || type == NULL;
    }
}

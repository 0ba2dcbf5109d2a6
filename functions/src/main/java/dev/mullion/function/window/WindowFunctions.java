package dev.mullion.function.window;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.IgnoreNulls;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Frame;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.function.kernel.WindowFunction;
import java.util.List;

/** This package's entries for the function table. */
public final class WindowFunctions {
    private static final Frame ROWS_SO_FAR = new Frame(Frame.Edge.UNBOUNDED, new Frame.Offset(0));
    private static final Frame PEERS_SO_FAR = new Frame(Frame.Edge.UNBOUNDED, Frame.Edge.PEERS);
    private static final String SCORES = " OVER (ORDER BY score) FROM VALUES (3), (5), (5), (8) AS t(score)";

    private WindowFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return List.of(
                describe("row_number", "", "Numbers the rows of each partition from 1.")
                        .arguments(0)
                        .window((call, frame) -> position(call, Rank.ROW_NUMBER, ROWS_SO_FAR, ScalarType.INT)),
                rank("rank", "One more than the number of rows that sort before this one.", Rank.RANK, ScalarType.INT),
                rank("dense_rank", "As rank, but ties leave no gaps.", Rank.DENSE_RANK, ScalarType.INT),
                rank(
                        "percent_rank",
                        "The share of the partition's other rows that sort before this one.",
                        Rank.PERCENT_RANK,
                        ScalarType.DOUBLE),
                describe("cume_dist", "", "The share of the partition's rows that do not sort after this one.")
                        .arguments(0)
                        .window((call, frame) -> position(call, Rank.CUME_DIST, PEERS_SO_FAR, ScalarType.DOUBLE)),
                describe(
                                "ntile",
                                "3",
                                "Cuts each partition into so many buckets of nearly equal size, numbered from 1.")
                        .arguments(0, 1)
                        .naming(Naming.withDefaults(0, "1"))
                        .window((call, frame) -> ntile(call)),
                shift("lag", "before", -1),
                shift("lead", "after", 1),
                describe("nth_value", "score, 2", "The value of the frame's row at a position counted from 1, or null.")
                        .arguments(2, 3)
                        .takesIgnoreNulls()
                        .naming((name, arguments) -> Naming.CALL.of(name, arguments.subList(0, 2))
                                + (arguments.size() == 3 && arguments.get(2).equals("true") ? " ignore nulls" : ""))
                        .window(WindowFunctions::nthValue));
    }

    private static FunctionDefinition.Builder describe(String name, String exampleArguments, String doc) {
        return FunctionDefinition.named(name)
                .doc(doc)
                .example("SELECT score, " + name + "(" + exampleArguments + ")" + SCORES);
    }

    /** Spark lets these take arguments, which it replaces by the ORDER BY keys, and names them in capitals. */
    private static FunctionDefinition rank(String name, String doc, Rank rank, DataType type) {
        return describe(name, "", doc)
                .argumentsFrom(0)
                .naming((called, arguments) -> rank.name() + "()")
                .window((call, frame) -> position(call, rank, ROWS_SO_FAR, type));
    }

    private static FunctionDefinition shift(String name, String side, int direction) {
        Naming withDefaults = Naming.withDefaults(1, "1", "NULL");
        String doc = "The value of the row so many rows " + side + " this one, by default one. "
                + "Where the partition has no such row, it is the third argument, or null.";
        return describe(name, "score, 1, 0", doc)
                .arguments(1, 4)
                .takesIgnoreNulls()
                .naming((called, arguments) ->
                        withDefaults.of(called, arguments.subList(0, Math.min(3, arguments.size()))))
                .window((call, frame) -> shift(call, direction));
    }

    private static WindowCall shift(Invocation call, int direction) {
        DataType type = call.type(0);
        long offset = (long) direction * (call.count() > 1 ? constant(call, 1) : 1);
        List<Expression> arguments = call.count() > 2 && call.type(2) != ScalarType.NULL
                ? List.of(call.argument(0), call.argument(2, type))
                : List.of(call.argument(0));
        boolean nullable = arguments.size() == 1 || arguments.stream().anyMatch(Expression::nullable);
        Frame frame = new Frame(new Frame.Offset(offset), new Frame.Offset(offset));
        Shift shift = new Shift(type, offset, IgnoreNulls.of(call, 3));
        return new WindowCall(call.name(), shift, arguments, frame, type, nullable);
    }

    private static WindowCall position(Invocation call, WindowFunction function, Frame frame, DataType type) {
        return new WindowCall(call.name(), function, List.of(), frame, type, false);
    }

    private static WindowCall ntile(Invocation call) {
        if (call.count() == 1 && call.type(0) != ScalarType.INT) {
            throw call.mismatch(0, "INT");
        }
        return position(call, new Ntile(call.count() == 0 ? 1 : positive(call, 0)), ROWS_SO_FAR, ScalarType.INT);
    }

    private static WindowCall nthValue(Invocation call, Frame frame) {
        NthValue function = new NthValue(call.type(0), positive(call, 1) - 1, IgnoreNulls.of(call, 2));
        return new WindowCall(call.name(), function, List.of(call.argument(0)), frame, call.type(0), true);
    }

    private static int positive(Invocation call, int index) {
        int value = constant(call, index);
        if (value <= 0) {
            throw Invocation.DATATYPE_MISMATCH
                    .sub("VALUE_OUT_OF_RANGE")
                    .error("Argument %d of %s must be above zero, not %d.", index + 1, call.name(), value);
        }
        return value;
    }

    private static int constant(Invocation call, int index) {
        if (call.constant(index, ScalarType.INT) instanceof Integer value) {
            return value;
        }
        throw Invocation.DATATYPE_MISMATCH
                .sub("UNEXPECTED_NULL")
                .error("Argument %d of %s must not be null.", index + 1, call.name());
    }
}

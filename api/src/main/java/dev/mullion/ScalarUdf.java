package dev.mullion;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.udf.VectorFunction;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes entries of the function table from a program's scalar functions. */
final class ScalarUdf {
    /** A function of any number of values. */
    interface OfValues extends Serializable {
        @Nullable
        Object call(@Nullable Object[] values) throws Exception;
    }

    private ScalarUdf() {}

    /** @param original what the program gave, whose parameters say which classes it wants */
    static UserDefinedFunction of(Serializable original, int count, OfValues function, DataType result) {
        List<Class<?>> parameters = UserCalls.parameterClasses(original, "call", count);
        return define(count, (invocation, call) -> {
            List<DataType> types =
                    invocation.arguments().stream().map(Expression::type).toList();
            return Call.of(
                    invocation.name(),
                    result,
                    new ByRow(function, types, parameters, result, call),
                    invocation.arguments());
        });
    }

    static UserDefinedFunction ofVectors(VectorFunction function, DataType result, List<DataType> parameters) {
        return define(
                parameters.size(),
                (invocation, call) -> Call.of(
                        invocation.name(),
                        result,
                        new ByBatch(function, parameters.size(), result, call),
                        IntStream.range(0, parameters.size())
                                .mapToObj(i -> invocation.argument(i, parameters.get(i)))
                                .toList()));
    }

    private static UserDefinedFunction define(int count, BiFunction<Invocation, Long, Call> binder) {
        return new UserDefinedFunction(
                "UDF",
                true,
                (name, deterministic) -> FunctionDefinition.named(name)
                        .arguments(count)
                        .doc("A function that the program has defined.")
                        .ofProgram(deterministic, binder));
    }

    private interface UserKernel extends Kernel {
        @Override
        default boolean addsNulls() {
            return true;
        }

        @Override
        default boolean needsEachRow() {
            return true;
        }
    }

    private record ByRow(OfValues function, List<DataType> types, List<Class<?>> parameters, DataType result, long call)
            implements UserKernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return UserCalls.guarded(failures.function(), () -> {
                List<@Nullable Object> results = new ArrayList<>(arguments.size());
                @Nullable Object[] values = new Object[types.size()];
                for (int row = 0; row < arguments.size(); row++) {
                    for (int i = 0; i < values.length; i++) {
                        values[i] = JavaObjects.convert(
                                JavaValues.get(arguments.column(i), row, types.get(i)), parameters.get(i));
                    }
                    results.add(JavaValues.toStored(function.call(values), result, true));
                }
                return Values.toVector(result, results);
            });
        }
    }

    private record ByBatch(VectorFunction function, int count, DataType result, long call) implements UserKernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return UserCalls.guarded(
                    failures.function(),
                    () -> UserCalls.checked(
                            function.apply(UserCalls.flat(arguments.selectRange(0, count))), result, arguments.size()));
        }
    }
}

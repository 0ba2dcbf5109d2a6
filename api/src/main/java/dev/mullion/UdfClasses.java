package dev.mullion;

import static java.util.Objects.requireNonNullElse;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.planner.catalog.FunctionLoader;
import dev.mullion.udf.Aggregator;
import dev.mullion.udf.UDF0;
import dev.mullion.udf.UDF1;
import dev.mullion.udf.UDF2;
import dev.mullion.udf.UDF3;
import dev.mullion.udf.UDF4;
import dev.mullion.udf.UDF5;
import dev.mullion.udf.UDF6;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes functions of the classes that implement an interface of {@code dev.mullion.udf}. The method's signature gives the result's type. */
final class UdfClasses implements FunctionLoader {
    private static final List<Class<?>> BY_COUNT =
            List.of(UDF0.class, UDF1.class, UDF2.class, UDF3.class, UDF4.class, UDF5.class, UDF6.class);

    @Override
    public Optional<FunctionDefinition> load(String name, Class<?> type) {
        if (Aggregator.class.isAssignableFrom(type)) {
            return Optional.of(UserAggregate.of((Aggregator<?, ?, ?>) newInstance(type), resultOf(type, "finish", 1))
                    .withName(name)
                    .definition());
        }
        return BY_COUNT.stream()
                .filter(kind -> kind.isAssignableFrom(type))
                .findFirst()
                .map(kind -> scalar(newInstance(type), resultOf(type, "call", BY_COUNT.indexOf(kind)))
                        .withName(name)
                        .definition());
    }

    private static UserDefinedFunction scalar(Object function, DataType result) {
        return switch (function) {
            case UDF0<?> udf -> UserFunctions.udf(udf, result);
            case UDF1<?, ?> udf -> UserFunctions.udf(udf, result);
            case UDF2<?, ?, ?> udf -> UserFunctions.udf(udf, result);
            case UDF3<?, ?, ?, ?> udf -> UserFunctions.udf(udf, result);
            case UDF4<?, ?, ?, ?, ?> udf -> UserFunctions.udf(udf, result);
            case UDF5<?, ?, ?, ?, ?, ?> udf -> UserFunctions.udf(udf, result);
            default -> UserFunctions.udf((UDF6<?, ?, ?, ?, ?, ?, ?>) function, result);
        };
    }

    private static DataType resultOf(Class<?> type, String name, int parameters) {
        return JavaTypes.of(Stream.of(type.getMethods())
                .filter(method ->
                        method.getName().equals(name) && method.getParameterCount() == parameters && !method.isBridge())
                .findFirst()
                .orElseThrow()
                .getGenericReturnType());
    }

    private static Object newInstance(Class<?> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new Condition("CANNOT_LOAD_FUNCTION_CLASS", "46103")
                    .error(
                            "The class %s cannot be instantiated: %s.",
                            type.getName(), requireNonNullElse(e.getCause(), e))
                    .hint("It must be public, with a public constructor that takes nothing.")
                    .causedBy(e);
        }
    }
}

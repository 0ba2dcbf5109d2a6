package dev.mullion;

import dev.mullion.columns.type.DataType;
import dev.mullion.udf.Aggregator;
import dev.mullion.udf.UDF0;
import dev.mullion.udf.UDF1;
import dev.mullion.udf.UDF2;
import dev.mullion.udf.UDF3;
import dev.mullion.udf.UDF4;
import dev.mullion.udf.UDF5;
import dev.mullion.udf.UDF6;
import dev.mullion.udf.VectorFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The members of {@link functions} that wrap a program's own code. */
class UserFunctions {
    UserFunctions() {}

    /** A function of 0 values. */
    public static <R extends @Nullable Object> UserDefinedFunction udf(UDF0<R> function, DataType result) {
        return ScalarUdf.of(function, 0, values -> function.call(), result);
    }

    /** A function of one value. Values are those of a {@link Row}, or any class that the lambda declares and they fit, such as a record. */
    public static <A extends @Nullable Object, R extends @Nullable Object> UserDefinedFunction udf(
            UDF1<A, R> function, DataType result) {
        return ScalarUdf.of(function, 1, values -> function.call(as(values[0])), result);
    }

    /** A function of 2 values. */
    public static <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
            UserDefinedFunction udf(UDF2<A, B, R> function, DataType result) {
        return ScalarUdf.of(function, 2, values -> function.call(as(values[0]), as(values[1])), result);
    }

    /** A function of 3 values. */
    public static <
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    R extends @Nullable Object>
            UserDefinedFunction udf(UDF3<A, B, C, R> function, DataType result) {
        return ScalarUdf.of(function, 3, values -> function.call(as(values[0]), as(values[1]), as(values[2])), result);
    }

    /** A function of 4 values. */
    public static <
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    R extends @Nullable Object>
            UserDefinedFunction udf(UDF4<A, B, C, D, R> function, DataType result) {
        return ScalarUdf.of(
                function,
                4,
                values -> function.call(as(values[0]), as(values[1]), as(values[2]), as(values[3])),
                result);
    }

    /** A function of 5 values. */
    public static <
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    E extends @Nullable Object,
                    R extends @Nullable Object>
            UserDefinedFunction udf(UDF5<A, B, C, D, E, R> function, DataType result) {
        return ScalarUdf.of(
                function,
                5,
                values -> function.call(as(values[0]), as(values[1]), as(values[2]), as(values[3]), as(values[4])),
                result);
    }

    /** A function of 6 values. */
    public static <
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    E extends @Nullable Object,
                    F extends @Nullable Object,
                    R extends @Nullable Object>
            UserDefinedFunction udf(UDF6<A, B, C, D, E, F, R> function, DataType result) {
        return ScalarUdf.of(
                function,
                6,
                values -> function.call(
                        as(values[0]), as(values[1]), as(values[2]), as(values[3]), as(values[4]), as(values[5])),
                result);
    }

    /** A function of whole columns. The arguments are cast to the types of the parameters. */
    public static UserDefinedFunction vector_udf(VectorFunction function, DataType result, DataType... parameters) {
        return ScalarUdf.ofVectors(function, result, List.of(parameters));
    }

    /** An aggregate function. */
    public static <I extends @Nullable Object, B, O extends @Nullable Object> UserDefinedFunction udaf(
            Aggregator<I, B, O> aggregator, DataType result) {
        return UserAggregate.of(aggregator, result);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"}) // The value has the declared class.
    static <T extends @Nullable Object> T as(@Nullable Object value) {
        return (T) value;
    }
}

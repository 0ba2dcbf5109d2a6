package dev.mullion;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.type.DataType;
import dev.mullion.session.SessionState;
import dev.mullion.udf.UDF0;
import dev.mullion.udf.UDF1;
import dev.mullion.udf.UDF2;
import dev.mullion.udf.UDF3;
import dev.mullion.udf.UDF4;
import dev.mullion.udf.UDF5;
import dev.mullion.udf.UDF6;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Gives functions names in a session's SQL. A name replaces an earlier or a built-in function of that name. */
public final class UDFRegistration {
    private final SessionState session;

    UDFRegistration(SessionState session) {
        this.session = session;
    }

    /** Registers a function, vector function or aggregate, and returns it under that name. */
    @CanIgnoreReturnValue
    public UserDefinedFunction register(String name, UserDefinedFunction function) {
        UserDefinedFunction named = function.withName(name.toLowerCase(Locale.ROOT));
        session.views().createFunction(named.definition());
        return named;
    }

    /** Registers a function of 0 values. */
    @CanIgnoreReturnValue
    public <R extends @Nullable Object> UserDefinedFunction register(String name, UDF0<R> function, DataType result) {
        return register(name, functions.udf(function, result));
    }

    /** Registers a function of 1 value. */
    @CanIgnoreReturnValue
    public <A extends @Nullable Object, R extends @Nullable Object> UserDefinedFunction register(
            String name, UDF1<A, R> function, DataType result) {
        return register(name, functions.udf(function, result));
    }

    /** Registers a function of 2 values. */
    @CanIgnoreReturnValue
    public <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
            UserDefinedFunction register(String name, UDF2<A, B, R> function, DataType result) {
        return register(name, functions.udf(function, result));
    }

    /** Registers a function of 3 values. */
    @CanIgnoreReturnValue
    public <
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    R extends @Nullable Object>
            UserDefinedFunction register(String name, UDF3<A, B, C, R> function, DataType result) {
        return register(name, functions.udf(function, result));
    }

    /** Registers a function of 4 values. */
    @CanIgnoreReturnValue
    public <
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    R extends @Nullable Object>
            UserDefinedFunction register(String name, UDF4<A, B, C, D, R> function, DataType result) {
        return register(name, functions.udf(function, result));
    }

    /** Registers a function of 5 values. */
    @CanIgnoreReturnValue
    public <
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    E extends @Nullable Object,
                    R extends @Nullable Object>
            UserDefinedFunction register(String name, UDF5<A, B, C, D, E, R> function, DataType result) {
        return register(name, functions.udf(function, result));
    }

    /** Registers a function of 6 values. */
    @CanIgnoreReturnValue
    public <
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    E extends @Nullable Object,
                    F extends @Nullable Object,
                    R extends @Nullable Object>
            UserDefinedFunction register(String name, UDF6<A, B, C, D, E, F, R> function, DataType result) {
        return register(name, functions.udf(function, result));
    }
}

package dev.mullion.udf;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of three values. Several threads call it at once, and it gets NULL as null. */
@FunctionalInterface
public interface UDF3<
                A extends @Nullable Object,
                B extends @Nullable Object,
                C extends @Nullable Object,
                R extends @Nullable Object>
        extends Serializable {
    R call(A first, B second, C third) throws Exception;
}

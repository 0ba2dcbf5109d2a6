package dev.mullion.udf;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of four values. Several threads call it at once, and it gets NULL as null. */
@FunctionalInterface
public interface UDF4<
                A extends @Nullable Object,
                B extends @Nullable Object,
                C extends @Nullable Object,
                D extends @Nullable Object,
                R extends @Nullable Object>
        extends Serializable {
    R call(A first, B second, C third, D fourth) throws Exception;
}

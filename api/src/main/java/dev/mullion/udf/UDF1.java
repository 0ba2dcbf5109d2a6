package dev.mullion.udf;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of one value. Several threads call it at once, and it gets NULL as null. */
@FunctionalInterface
public interface UDF1<A extends @Nullable Object, R extends @Nullable Object> extends Serializable {
    R call(A first) throws Exception;
}

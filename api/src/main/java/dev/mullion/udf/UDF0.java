package dev.mullion.udf;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of no value. Several threads call it at once. */
@FunctionalInterface
public interface UDF0<R extends @Nullable Object> extends Serializable {
    R call() throws Exception;
}

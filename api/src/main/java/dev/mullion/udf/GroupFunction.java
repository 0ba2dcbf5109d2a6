package dev.mullion.udf;

import java.io.Serializable;

/** A function from all the rows of a group to its result. Several threads call it at once. */
@FunctionalInterface
public interface GroupFunction<K, I, O> extends Serializable {
    O apply(K key, I rows) throws Exception;
}

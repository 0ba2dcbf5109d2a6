package dev.mullion.stream.window;

import java.io.Serializable;

/** The distance from one element to a later one. */
@FunctionalInterface
public interface DeltaFunction<T> extends Serializable {
    double getDelta(T oldDataPoint, T newDataPoint);
}

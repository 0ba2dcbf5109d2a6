package dev.mullion.stream.watermark;

import java.io.Serializable;

/** A {@link TimestampAssigner} that a strategy can hold. */
@FunctionalInterface
public interface SerializableTimestampAssigner<T> extends TimestampAssigner<T>, Serializable {}

package dev.mullion.stream.function;

/** What {@link RichFunction#open} is handed. As in Flink, it holds nothing. */
public interface OpenContext {}

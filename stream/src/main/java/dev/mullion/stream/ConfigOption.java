package dev.mullion.stream;

/** The key of a setting, with the type of its value. */
@SuppressWarnings("UnusedTypeParameter") // It tells the compiler what Configuration.set takes.
public record ConfigOption<T>(String key) {}

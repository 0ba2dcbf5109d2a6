package dev.mullion.stream.window;

/** A group of elements. Subclasses are immutable, and define {@code equals} and {@code hashCode}. */
public abstract class Window {
    /** The last millisecond that belongs to the window. */
    public abstract long maxTimestamp();
}

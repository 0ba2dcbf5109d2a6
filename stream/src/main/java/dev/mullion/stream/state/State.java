package dev.mullion.stream.state;

/** Something remembered for the current key. */
public interface State {
    /** Forgets it. A key without state or timers takes no memory. */
    void clear();
}

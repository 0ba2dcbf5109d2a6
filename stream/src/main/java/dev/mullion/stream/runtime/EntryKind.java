package dev.mullion.stream.runtime;

/** What an entry of an operator's stored state is. Its position here is stored, so new kinds go at the end. */
public enum EntryKind {
    /** A key's result so far. */
    RESULT,
    /** What a key has in one named state. */
    KEY_STATE,
    EVENT_TIMER,
    CLOCK_TIMER,
    /** A key's share of a window. */
    PANE,
    /** What a key has in one named state of one window. */
    WINDOW_STATE,
    /** A key's elements of one time that wait for partners. */
    UNPAIRED
}

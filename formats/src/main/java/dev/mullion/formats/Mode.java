package dev.mullion.formats;

/** What becomes of a malformed row. */
public enum Mode {
    /** It is an error. */
    FAILFAST,
    /** What cannot be read of it is NULL. */
    PERMISSIVE,
    /** It is left out. */
    DROPMALFORMED
}

package dev.mullion.formats.csv;

/** What becomes of a malformed row. */
enum Mode {
    /** It is an error. */
    FAILFAST,
    /** What cannot be read of it is NULL. */
    PERMISSIVE,
    /** It is left out. */
    DROPMALFORMED
}

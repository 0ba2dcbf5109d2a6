package dev.mullion.formats.parquet.schema;

/** What must be done to a stored value to make it a value of its SQL type. */
public enum Meaning {
    /** Nothing, except that narrow integers are cut to their width. */
    SAME,
    UNSIGNED,
    /** An unscaled integer, or its bytes in big-endian two's complement. */
    DECIMAL,
    MILLISECONDS,
    NANOSECONDS,
    HALF_FLOAT,
    UUID_BYTES,
    /** The column holds only nulls, so it can be read as any type. */
    ONLY_NULLS
}

package dev.mullion.columns.type;

/** How the values of a type are stored. Each layout has one flat vector class. */
public enum Layout {
    BOOLEAN,
    INT,
    LONG,
    DOUBLE,
    INT128,
    BYTES,
    STRUCT,
    ARRAY,
    /** Objects of the DataStream API, which no SQL type has. */
    OBJECT
}

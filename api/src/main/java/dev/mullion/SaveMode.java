package dev.mullion;

/** What {@link DataFrameWriter} does if its target exists. */
public enum SaveMode {
    Append,
    Overwrite,
    ErrorIfExists,
    Ignore
}

package dev.mullion.python.worker;

/** How a function is called. kinds.py knows these names. */
public enum Kind {
    /** With the values of each row. A result of another type is NULL. */
    VALUES,
    /** With the values of each row. A result of another type is cast. */
    CAST_VALUES,
    /** With a batch of each argument. */
    COLUMNS,
    /** With an iterator over the batches of its arguments. */
    COLUMN_ITERATOR,
    /** With the arguments' values in a group or a window frame. */
    AGGREGATE,
    /** With the rows of a group. */
    GROUPS,
    /** With an iterator over the batches of a group. */
    GROUP_ITERATOR,
    /** With the rows that two inputs have for a key. */
    COGROUPS,
    /** With an iterator over the batches of a partition. */
    PARTITION,
    /** A table function. The result for a row is the array of the rows that it yields. */
    TABLE,
    /** A table function whose values of other types are cast. */
    CAST_TABLE,
    /** A table function of Arrow batches. */
    ARROW_TABLE,
    /** The {@code analyze} method of a table function, with one row that holds the constant arguments. */
    TABLE_ANALYSIS,
    /** A stream's {@code foreach}: with an iterator over the rows of a partition. */
    ROW_SINK,
    /** A stream's {@code foreachBatch}. Each row names a DataFrame that the session holds, and its trigger's number. */
    BATCH_SINK
}

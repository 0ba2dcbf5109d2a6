package dev.mullion.function.aggregate;

/** What becomes of a sum or an average that its type cannot hold. */
enum Overflow {
    /** Only for sums of integers. */
    WRAP,
    NULL,
    RAISE
}

package dev.mullion.columns.type;

/** The types that have no parameters. */
public enum ScalarType implements DataType {
    /** The type of a bare NULL. */
    NULL("void", Layout.BOOLEAN),
    BOOLEAN("boolean", Layout.BOOLEAN),
    TINYINT("tinyint", Layout.INT),
    SMALLINT("smallint", Layout.INT),
    INT("int", Layout.INT),
    BIGINT("bigint", Layout.LONG),
    /** Stored as the double of the same value. */
    FLOAT("float", Layout.DOUBLE),
    DOUBLE("double", Layout.DOUBLE),
    /** UTF-8 bytes. */
    STRING("string", Layout.BYTES),
    BINARY("binary", Layout.BYTES),
    /** Days since 1970-01-01, in the proleptic Gregorian calendar. */
    DATE("date", Layout.INT),
    /** An instant, in microseconds since the epoch. */
    TIMESTAMP("timestamp", Layout.LONG),
    /** A wall-clock time, in microseconds since 1970-01-01 00:00. */
    TIMESTAMP_NTZ("timestamp_ntz", Layout.LONG),
    /** Months in the upper half of the high word, days in its lower half, and microseconds in the low word. */
    CALENDAR_INTERVAL("interval", Layout.INT128),
    /** A value that carries its own type, as JSON does, in the binary encoding of Spark and Parquet. */
    VARIANT("variant", Layout.BYTES);

    private final String simpleName;
    private final Layout layout;

    ScalarType(String simpleName, Layout layout) {
        this.simpleName = simpleName;
        this.layout = layout;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public String simpleName() {
        return simpleName;
    }

    @Override
    public boolean isIntegral() {
        return this == TINYINT || this == SMALLINT || this == INT || this == BIGINT;
    }

    @Override
    public boolean isNumeric() {
        return isIntegral() || this == FLOAT || this == DOUBLE;
    }

    @Override
    public boolean isOrderable() {
        return this != CALENDAR_INTERVAL && this != VARIANT;
    }
}

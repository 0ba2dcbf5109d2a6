package dev.mullion.time;

/** The error conditions of this module, with Spark's names and SQLSTATEs. */
public enum TimeCondition {
    ARITHMETIC_OVERFLOW("ARITHMETIC_OVERFLOW", "22003"),
    CANNOT_PARSE_TIMESTAMP("CANNOT_PARSE_TIMESTAMP", "22007"),
    CAST_INVALID_INPUT("CAST_INVALID_INPUT", "22018"),
    DATETIME_OVERFLOW("DATETIME_OVERFLOW", "22008"),
    INVALID_TIMEZONE("INVALID_TIMEZONE", "22009"),
    PATTERN_ILLEGAL_CHARACTER("INVALID_DATETIME_PATTERN.ILLEGAL_CHARACTER", "22007"),
    PATTERN_LENGTH("INVALID_DATETIME_PATTERN.LENGTH", "22007"),
    PATTERN_MALFORMED("INVALID_DATETIME_PATTERN.WITH_SUGGESTION", "22007"),
    PATTERN_OF_SPARK_2("INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION", "42K0B"),
    PATTERN_WEEK_BASED("INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_WEEK_BASED_PATTERN", "42K0B"),
    INTERVAL_EMPTY("INVALID_INTERVAL_FORMAT.INPUT_IS_EMPTY", "22006"),
    INTERVAL_FRACTION("INVALID_INTERVAL_FORMAT.INVALID_FRACTION", "22006"),
    INTERVAL_MISSING_UNIT("INVALID_INTERVAL_FORMAT.MISSING_UNIT", "22006"),
    INTERVAL_OUT_OF_RANGE("INVALID_INTERVAL_FORMAT.INTERVAL_PARSING", "22006"),
    INTERVAL_OVERFLOW("INVALID_INTERVAL_FORMAT.ARITHMETIC_EXCEPTION", "22006"),
    INTERVAL_UNIT("INVALID_INTERVAL_FORMAT.INVALID_UNIT", "22006"),
    INTERVAL_UNMATCHED("INVALID_INTERVAL_FORMAT.UNMATCHED_FORMAT_STRING", "22006"),
    INTERVAL_VALUE("INVALID_INTERVAL_FORMAT.INVALID_VALUE", "22006");

    private static final int LONGEST_QUOTE = 100;

    private final String sparkName;
    private final String sqlState;

    TimeCondition(String sparkName, String sqlState) {
        this.sparkName = sparkName;
        this.sqlState = sqlState;
    }

    String sparkName() {
        return sparkName;
    }

    String sqlState() {
        return sqlState;
    }

    public TimeException error(String message) {
        return new TimeException(this, message);
    }

    /** A user's text as a message shows it. */
    public static String quote(String text) {
        return "'" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "'";
    }
}

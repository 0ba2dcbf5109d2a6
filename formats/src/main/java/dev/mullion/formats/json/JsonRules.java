package dev.mullion.formats.json;

/** The rules by which JSON values become SQL values. They depend on who asks. */
public enum JsonRules {
    /** As Spark's from_json, which lets the last of two equal keys win and rewrites JSON that it keeps as text. */
    FUNCTION,
    /** As Spark reads files, but a repeated key is a fault. */
    DECLARED,
    /** The schema is a guess, so a key that it lacks and a value that it would alter are faults too. */
    INFERRED,
    /** As Flink's json format, which also takes numbers and booleans in quotes. */
    FLINK,
    /** As {@link #FLINK}, and a missing key is a fault. */
    FLINK_WITH_ALL_KEYS;

    boolean isFlink() {
        return this == FLINK || this == FLINK_WITH_ALL_KEYS;
    }
}

package dev.mullion.planner.stream;

import dev.mullion.columns.error.Condition;
import java.util.stream.Stream;

/** Which rows of a query's result each trigger gives. */
public enum OutputMode {
    /** The new rows, which never change again. */
    APPEND,
    /** The rows that are new or were updated. */
    UPDATE,
    /** All of them. */
    COMPLETE;

    public static OutputMode named(String name) {
        return Stream.of(values())
                .filter(mode -> mode.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new Condition("STREAMING_OUTPUT_MODE.INVALID", "42KDE")
                        .error("The output mode must be append, update or complete, not '%s'.", name));
    }
}

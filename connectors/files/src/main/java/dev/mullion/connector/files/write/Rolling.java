package dev.mullion.connector.files.write;

import dev.mullion.planner.catalog.ConnectorOptions;
import java.io.Serializable;
import java.util.List;

/** When a sink ends a part: at a size, at an age, after a time without rows, or at each checkpoint. */
public record Rolling(long bytes, long ageMillis, long quietMillis, boolean atCheckpoints) implements Serializable {
    private static final String SIZE = "sink.rolling-policy.file-size";
    private static final String AGE = "sink.rolling-policy.rollover-interval";
    private static final String QUIET = "sink.rolling-policy.inactivity-interval";
    private static final String CHECK = "sink.rolling-policy.check-interval";
    public static final List<String> OPTIONS = List.of(SIZE, AGE, QUIET, CHECK);

    public static final long USUAL_BYTES = 128 << 20;
    private static final long USUAL_AGE_MILLIS = 10_000;

    public static Rolling of(ConnectorOptions options) {
        options.millis(CHECK, 1, 1); // It bounds how late a part may roll, and a timer rolls each on time.
        long age = options.millis(AGE, USUAL_AGE_MILLIS, 1);
        return new Rolling(options.bytes(SIZE, USUAL_BYTES), age, options.millis(QUIET, age, 1), false);
    }
}

package dev.mullion.connector.files.datastream;

import dev.mullion.connector.files.write.Rolling;

/** Ends the open part at each checkpoint, so that elements are visible as soon as they can be. */
public final class OnCheckpointRollingPolicy<T, B> extends RollingPolicy<T, B> {
    private OnCheckpointRollingPolicy() {
        super(new Rolling(Long.MAX_VALUE, LONGEST.toMillis(), LONGEST.toMillis(), true));
    }

    public static <T, B> OnCheckpointRollingPolicy<T, B> build() {
        return new OnCheckpointRollingPolicy<>();
    }
}

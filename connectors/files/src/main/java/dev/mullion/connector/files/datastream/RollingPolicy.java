package dev.mullion.connector.files.datastream;

import dev.mullion.connector.files.write.Rolling;
import java.time.Duration;

/** When a {@link FileSink} ends a part. It comes from {@link DefaultRollingPolicy} or {@link OnCheckpointRollingPolicy}. */
@SuppressWarnings("UnusedTypeParameter") // Flink's signature.
public abstract class RollingPolicy<T, B> {
    /** It means never, and can still be added to the clock's time. */
    static final Duration LONGEST = Duration.ofDays(365_000);

    final Rolling rolling;

    RollingPolicy(Rolling rolling) {
        this.rolling = rolling;
    }
}

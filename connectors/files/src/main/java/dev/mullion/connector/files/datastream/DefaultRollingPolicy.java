package dev.mullion.connector.files.datastream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.connector.files.write.Rolling;
import java.time.Duration;

/** Ends a part at a size, at an age or after a time without elements: at first 128 MB, a minute and a minute. */
public final class DefaultRollingPolicy<T, B> extends RollingPolicy<T, B> {
    private DefaultRollingPolicy(Rolling rolling) {
        super(rolling);
    }

    public static PolicyBuilder builder() {
        return new PolicyBuilder();
    }

    /** Takes the limits. */
    public static final class PolicyBuilder {
        private long bytes = Rolling.USUAL_BYTES;
        private long ageMillis = 60_000;
        private long quietMillis = 60_000;

        private PolicyBuilder() {}

        @CanIgnoreReturnValue
        public PolicyBuilder withMaxPartSize(MemorySize size) {
            bytes = positive(size.getBytes(), "size of a part");
            return this;
        }

        @CanIgnoreReturnValue
        public PolicyBuilder withRolloverInterval(Duration age) {
            ageMillis = positive(millis(age), "rollover interval");
            return this;
        }

        @CanIgnoreReturnValue
        public PolicyBuilder withInactivityInterval(Duration quiet) {
            quietMillis = positive(millis(quiet), "inactivity interval");
            return this;
        }

        public <T, B> DefaultRollingPolicy<T, B> build() {
            return new DefaultRollingPolicy<>(new Rolling(bytes, ageMillis, quietMillis, false));
        }

        private static long millis(Duration time) {
            return (time.compareTo(LONGEST) > 0 ? LONGEST : time).toMillis();
        }

        private static long positive(long amount, String name) {
            if (amount < 1) {
                throw new IllegalArgumentException("The " + name + " must be positive, not " + amount + ".");
            }
            return amount;
        }
    }
}

package dev.mullion.stream.state;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.stream.time.Time;
import java.io.Serializable;
import java.time.Duration;

/** How long state lasts, in processing time. Expired state is never returned, and is freed within as long again. */
public record StateTtlConfig(Duration getTimeToLive, UpdateType getUpdateType) implements Serializable {
    /** What starts the time anew. */
    public enum UpdateType {
        OnCreateAndWrite,
        OnReadAndWrite
    }

    /** Whether expired state may be seen until it is freed. Never showing it meets both. */
    public enum StateVisibility {
        ReturnExpiredIfNotCleanedUp,
        NeverReturnExpired
    }

    public StateTtlConfig {
        if (getTimeToLive.toMillis() < 1) {
            throw new IllegalArgumentException("A time to live is at least 1 ms, not " + getTimeToLive + ".");
        }
    }

    public static Builder newBuilder(Duration timeToLive) {
        return new Builder(timeToLive);
    }

    public static Builder newBuilder(Time timeToLive) {
        return newBuilder(timeToLive.toDuration());
    }

    /** Starts from {@link UpdateType#OnCreateAndWrite}. */
    public static final class Builder {
        private final Duration timeToLive;
        private UpdateType updateType = UpdateType.OnCreateAndWrite;

        private Builder(Duration timeToLive) {
            this.timeToLive = timeToLive;
        }

        @CanIgnoreReturnValue
        public Builder setUpdateType(UpdateType type) {
            updateType = type;
            return this;
        }

        @CanIgnoreReturnValue
        public Builder updateTtlOnCreateAndWrite() {
            return setUpdateType(UpdateType.OnCreateAndWrite);
        }

        @CanIgnoreReturnValue
        public Builder updateTtlOnReadAndWrite() {
            return setUpdateType(UpdateType.OnReadAndWrite);
        }

        @CanIgnoreReturnValue
        public Builder setStateVisibility(StateVisibility visibility) {
            return this;
        }

        @CanIgnoreReturnValue
        public Builder neverReturnExpired() {
            return this;
        }

        public StateTtlConfig build() {
            return new StateTtlConfig(timeToLive, updateType);
        }
    }
}

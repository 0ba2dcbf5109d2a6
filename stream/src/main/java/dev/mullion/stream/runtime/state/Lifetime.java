package dev.mullion.stream.runtime.state;

import dev.mullion.engine.clock.Clock;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.Millis;
import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.runtime.stored.ObjectWriter;

/** How a state's values are stored: as they are, or with a time to live beside the time at which they expire. */
record Lifetime(Clock clock, long millis, boolean renewsOnRead) {
    static final long FOR_EVER = 0;

    private static final class Stamped {
        final Object value;
        long expiry;

        Stamped(Object value, long expiry) {
            this.value = value;
            this.expiry = expiry;
        }
    }

    boolean isEndless() {
        return millis == FOR_EVER;
    }

    /** When a value that is written now expires. */
    long expiry() {
        return Millis.plus(clock.millis(), millis);
    }

    Object store(Object value) {
        return isEndless() ? value : new Stamped(value, expiry());
    }

    void write(Object stored, ObjectWriter out) {
        out.writeObject(isEndless() ? stored : ((Stamped) stored).value);
        if (!isEndless()) {
            out.writeLong(((Stamped) stored).expiry);
        }
    }

    Object restore(ObjectReader in) {
        return isEndless() ? in.readObject() : new Stamped(in.readObject(), in.readLong());
    }

    boolean hasExpired(Object stored) {
        return !isEndless() && ((Stamped) stored).expiry <= clock.millis();
    }

    /** The value of something stored that has not expired. */
    @SuppressWarnings("TypeParameterUnusedInFormals") // The state's descriptor says what it holds.
    <T> T read(Object stored) {
        if (isEndless()) {
            return Elements.<T>cast(stored);
        }
        Stamped stamped = (Stamped) stored;
        if (renewsOnRead) {
            stamped.expiry = expiry();
        }
        return Elements.<T>cast(stamped.value);
    }
}

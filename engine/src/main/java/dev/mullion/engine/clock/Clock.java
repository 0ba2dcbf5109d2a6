package dev.mullion.engine.clock;

/** The source of processing time for a job. A test can supply one that it moves by hand. */
public interface Clock {
    /** The time of an alarm that is off. */
    long NEVER = Long.MAX_VALUE;

    static Clock system() {
        return new SystemClock();
    }

    /** Milliseconds since the epoch. */
    long millis();

    /** Whether another machine has the same time. */
    default boolean isWallClock() {
        return false;
    }

    /** An alarm that is off. Once its time has come it goes off again and calls {@code ring}, on any thread. */
    Alarm alarm(Runnable ring);

    /**
     * Has a clock that is moved by hand call {@code settle} before each move, until the returned action is run. A source
     * that buffers rows passes them on there, so that they get the time at which they were produced.
     */
    default Runnable beforeEachMove(Runnable settle) {
        return () -> {};
    }

    /** Rings once at a time that can be changed. */
    interface Alarm extends AutoCloseable {
        /** Replaces the time. It never rings from within this call. */
        void set(long millis);

        @Override
        void close();
    }
}

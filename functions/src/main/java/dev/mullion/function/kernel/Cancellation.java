package dev.mullion.function.kernel;

import java.util.concurrent.CancellationException;

/** Lets an interrupt end work whose time can grow faster than its input. Other work is stopped between batches. */
public final class Cancellation {
    /** An inner loop of fewer steps is not worth a check. */
    private static final int BRIEF_STEPS = 256;

    private Cancellation() {}

    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the query's thread was interrupted");
        }
    }

    /** Checks beside an inner loop of so many steps. */
    public static void checkBeside(int steps) {
        if (steps > BRIEF_STEPS) {
            check();
        }
    }
}

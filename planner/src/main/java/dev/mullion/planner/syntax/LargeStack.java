package dev.mullion.planner.syntax;

import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/**
 * Parsing, planning and running all recurse through a statement. An ordinary one does that on its caller's thread,
 * and a deep one on a thread whose stack holds anything within the limits.
 */
public final class LargeStack extends Thread {
    /** So many levels of syntax, of a plan or of an expression fit the stack of any thread. */
    public static final int LEVELS_ON_ANY_STACK = 64;

    /** Only the pages that are used cost memory. */
    private static final long BYTES = 256L << 20;

    /** Ends an attempt on a thread whose stack may be too small. */
    private static final class Needed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Needed() {
            super(null, null, false, false);
        }
    }

    private LargeStack(Runnable task) {
        super(null, task, "mullion-query", BYTES);
        setDaemon(true);
    }

    public static Thread launch(Runnable task) {
        Thread thread = new LargeStack(task);
        thread.start();
        return thread;
    }

    /** Does work that changes nothing, and starts it again on a large stack if it turns out to {@link #reach} deep. */
    public static <T> T ifNeeded(Supplier<T> work) {
        try {
            return work.get();
        } catch (Needed deep) {
            return call(work);
        }
    }

    /** Says, within {@link #ifNeeded}, that the work recurses through so many levels. */
    public static void reach(int levels) {
        if (levels > LEVELS_ON_ANY_STACK) {
            require();
        }
    }

    /** Says, within {@link #ifNeeded}, that the work needs a large stack. */
    public static void require() {
        if (!(currentThread() instanceof LargeStack)) {
            throw new Needed();
        }
    }

    /** Does the work as if the caller did it: an interrupt reaches it, and it has ended when this returns. */
    public static <T> T call(Supplier<T> work) {
        if (currentThread() instanceof LargeStack) {
            return work.get();
        }
        FutureTask<T> task = new FutureTask<>(work::get);
        if (await(launch(task))) {
            currentThread().interrupt();
        }
        if (task.state() == Future.State.SUCCESS) {
            return task.resultNow();
        }
        if (task.exceptionNow() instanceof Error error) {
            throw error;
        }
        throw task.exceptionNow() instanceof RuntimeException own
                ? own
                : new IllegalStateException(task.exceptionNow());
    }

    /** Waits for the thread's end, passes interrupts on to it, and says whether there was one. */
    public static boolean await(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException stop) {
                interrupted = true;
                thread.interrupt();
            }
        }
        return interrupted;
    }
}

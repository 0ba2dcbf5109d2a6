package dev.mullion.engine.local;

import dev.mullion.columns.error.Notices;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** While it is open, SIGTERM and Ctrl-C stop a job in good order before the process ends. */
public final class ExitHook implements AutoCloseable {
    private static final int SECONDS_TO_STOP = 10;

    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Thread hook;

    public ExitHook(Runnable stop) {
        hook = new Thread(() -> {
            stop.run();
            try {
                if (!stopped.await(SECONDS_TO_STOP, TimeUnit.SECONDS)) {
                    Notices.tell("A job did not stop within %d seconds.", SECONDS_TO_STOP);
                }
            } catch (InterruptedException again) {
                Thread.currentThread().interrupt();
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void close() {
        stopped.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The hook is running, and now returns.
        }
    }
}

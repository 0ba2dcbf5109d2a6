package dev.mullion.engine.clock;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The wall clock. Each alarm that is set has a thread. */
final class SystemClock implements Clock {
    @Override
    public long millis() {
        return System.currentTimeMillis();
    }

    @Override
    public boolean isWallClock() {
        return true;
    }

    @Override
    public Alarm alarm(Runnable ring) {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
                1, Thread.ofPlatform().name("mullion-timer").daemon().factory());
        timer.setRemoveOnCancelPolicy(true);
        return new Alarm() {
            private @Nullable Future<?> pending;

            @Override
            public synchronized void set(long millis) {
                if (pending != null) {
                    pending.cancel(false);
                }
                long now = millis();
                pending = millis == NEVER || timer.isShutdown()
                        ? null
                        : timer.schedule(ring, Math.max(millis, now) - now, TimeUnit.MILLISECONDS);
            }

            @Override
            public void close() {
                synchronized (this) {
                    timer.shutdownNow();
                }
                timer.close();
            }
        };
    }
}

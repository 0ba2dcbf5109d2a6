package dev.mullion.session;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.planner.syntax.LargeStack;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session's threads for work that its caller does not run itself. Closing interrupts them and waits for their end. */
public final class Background implements AutoCloseable {
    /** Work that waits. */
    public interface Waiting<T> {
        T get() throws InterruptedException;
    }

    private final Set<Thread> threads = new HashSet<>();
    private boolean closed;

    /** Cancelling the future interrupts the work. */
    public Future<?> start(Runnable work) {
        FutureTask<Boolean> task = new FutureTask<>(work, true);
        launch(task);
        return task;
    }

    /** Does the work as if the caller did it: an interrupt reaches it, and it has ended when this returns. */
    <T> T call(Supplier<T> work) {
        FutureTask<T> task = new FutureTask<>(work::get);
        Thread thread = launch(task);
        if (LargeStack.await(thread)) {
            Thread.currentThread().interrupt();
        }
        return await(task);
    }

    public synchronized boolean isClosed() {
        return closed;
    }

    /** Starts a thread whose end the caller wants to wait for, with {@link LargeStack#await}. */
    public synchronized Thread launch(Runnable task) {
        if (closed) {
            throw new IllegalStateException("The session is closed.");
        }
        threads.removeIf(thread -> !thread.isAlive());
        // A thread holds on to its task after its end, and the task may be a whole query with its state.
        AtomicReference<@Nullable Runnable> once = new AtomicReference<>(task);
        Thread thread = LargeStack.launch(
                () -> Objects.requireNonNull(once.getAndSet(null)).run());
        threads.add(thread);
        return thread;
    }

    /** The result of work that has ended, or what it threw. */
    @CanIgnoreReturnValue
    public static <T> T await(Future<T> ended) {
        return switch (ended.state()) {
            case FAILED ->
                throw ended.exceptionNow() instanceof RuntimeException own ? own : Faults.name(ended.exceptionNow());
            case CANCELLED -> throw Faults.name(new CancellationException());
            case SUCCESS, RUNNING -> ended.resultNow();
        };
    }

    /** An interrupt becomes the error of a statement that was stopped. */
    @CanIgnoreReturnValue
    public static <T> T interruptibly(Waiting<T> work) {
        try {
            return work.get();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw Faults.name(new CancellationException());
        }
    }

    @Override
    public void close() {
        List<Thread> others;
        synchronized (this) {
            closed = true;
            others = threads.stream()
                    .filter(thread -> !thread.equals(Thread.currentThread()))
                    .toList();
        }
        others.forEach(Thread::interrupt);
        if (others.stream().filter(LargeStack::await).count() > 0) {
            Thread.currentThread().interrupt();
        }
    }
}

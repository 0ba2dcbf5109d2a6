package dev.mullion.connect.session;

import com.google.common.cache.Cache;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.connect.value.Refusals;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A session's executions, which the client can interrupt by id or tag. */
public final class Operations {
    private static final int REMEMBERED = 10_000;
    private static final int SECONDS_TO_STOP = 10;

    /** How an execution has ended. */
    public enum Ending {
        /** It has succeeded and had nothing to send, like most writes. */
        DONE,
        ANSWERED,
        FAILED
    }

    private final Map<String, Operation> running = new ConcurrentHashMap<>();

    /** A client that has lost the answer asks again, and a write must not happen twice. */
    private final Cache<String, Ending> ended = Recent.atMost(REMEMBERED).build();

    private boolean isClosed;

    /** One execution. */
    public final class Operation {
        private final String id;
        private final List<String> tags;
        private final CompletableFuture<Ending> ending = new CompletableFuture<>();
        private @Nullable Thread thread;
        private boolean isInterrupted;
        private boolean hasAnswered;

        private Operation(String id, List<String> tags) {
            this.id = id;
            this.tags = tags;
        }

        public String id() {
            return id;
        }

        public List<String> tags() {
            return tags;
        }

        /** Does the work on the caller's thread, which an interrupt of the operation reaches only meanwhile. */
        public void run(Runnable work) {
            Ending how = Ending.FAILED;
            try {
                begin();
                work.run();
                how = hasAnswered ? Ending.ANSWERED : Ending.DONE;
            } finally {
                end();
                retire(this, how);
                ending.complete(how);
            }
        }

        /** The work calls this when it sends something. */
        public void noteAnswer() {
            hasAnswered = true;
        }

        private synchronized void begin() {
            if (isInterrupted) {
                throw new CancellationException();
            }
            thread = Thread.currentThread();
        }

        private synchronized void end() {
            thread = null;
            Thread.interrupted();
        }

        public synchronized void interrupt() {
            isInterrupted = true;
            if (thread != null) {
                thread.interrupt();
            }
        }
    }

    public synchronized Operation add(String id, List<String> tags) {
        Refusals.requireUuid("An operation", id);
        if (tags.stream().anyMatch(tag -> tag.isEmpty() || tag.contains(","))) {
            throw Condition.INVALID_PARAMETER_VALUE.error("A tag cannot be empty or hold a comma.");
        }
        if (isClosed) {
            throw new CancellationException();
        }
        if (has(id)) {
            throw Refusals.INVALID_HANDLE
                    .sub("OPERATION_ALREADY_EXISTS")
                    .error("The operation %s was started before, and its answer was lost with the connection.", id);
        }
        Operation operation = new Operation(id, tags);
        running.put(id, operation);
        return operation;
    }

    /** Whether it runs, or has run lately. */
    public synchronized boolean has(String id) {
        return running.containsKey(id) || ended.getIfPresent(id) != null;
    }

    private synchronized void retire(Operation operation, Ending how) {
        ended.put(operation.id, how);
        running.remove(operation.id);
    }

    /** Gives the ids of those that it has interrupted. */
    @CanIgnoreReturnValue
    public List<String> interrupt(Predicate<Operation> test) {
        List<Operation> chosen = running.values().stream().filter(test).toList();
        chosen.forEach(Operation::interrupt);
        return chosen.stream().map(Operation::id).toList();
    }

    /** Interrupts the operation if it still runs. Gives nothing if there has been none with that id. */
    public synchronized Optional<CompletableFuture<Ending>> stop(String id) {
        Operation operation = running.get(id);
        if (operation == null) {
            return Optional.ofNullable(ended.getIfPresent(id)).map(CompletableFuture::completedFuture);
        }
        operation.interrupt();
        return Optional.of(operation.ending);
    }

    boolean isEmpty() {
        return running.isEmpty();
    }

    /** Waits for their end, so that none starts a stream or a worker after the session has stopped those. */
    void close() {
        synchronized (this) {
            isClosed = true;
        }
        interrupt(operation -> true);
        CompletableFuture.allOf(running.values().stream()
                        .map(operation -> operation.ending)
                        .toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, SECONDS_TO_STOP, TimeUnit.SECONDS)
                .join();
    }
}

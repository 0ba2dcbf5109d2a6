package dev.mullion.connect.session;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.connect.value.Refusals;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A session's executions, which the client can interrupt by id or tag. */
public final class Operations {
    private static final int REMEMBERED = 10_000;

    private final Map<String, Operation> running = new ConcurrentHashMap<>();
    /** A client that has lost the answer sends its plan again, and a write must not happen twice. */
    private final Recent<String, Boolean> seen = new Recent<>(REMEMBERED);

    /** One execution. */
    public final class Operation {
        private final String id;
        private final List<String> tags;
        private @Nullable Thread thread;
        private boolean isInterrupted;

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
            try {
                begin();
                work.run();
            } finally {
                end();
            }
        }

        private synchronized void begin() {
            if (isInterrupted) {
                throw new CancellationException();
            }
            thread = Thread.currentThread();
        }

        private synchronized void end() {
            thread = null;
            running.remove(id);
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
        if (seen.get(id) != null) {
            throw Refusals.INVALID_HANDLE
                    .sub("OPERATION_ALREADY_EXISTS")
                    .error("The operation %s was started before, and its answer was lost with the connection.", id);
        }
        seen.put(id, true);
        Operation operation = new Operation(id, tags);
        running.put(id, operation);
        return operation;
    }

    /** Gives the ids of those that it has interrupted. */
    @CanIgnoreReturnValue
    public List<String> interrupt(Predicate<Operation> test) {
        List<Operation> chosen = running.values().stream().filter(test).toList();
        chosen.forEach(Operation::interrupt);
        return chosen.stream().map(Operation::id).toList();
    }

    boolean isEmpty() {
        return running.isEmpty();
    }
}

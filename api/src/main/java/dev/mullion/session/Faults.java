package dev.mullion.session;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** Sees to it that whatever goes wrong in a statement reaches the caller as an error with a condition. */
public final class Faults {
    public static final Condition CANCELED = new Condition("OPERATION_CANCELED", "HY008");
    private static final Condition OUT_OF_MEMORY = new Condition("OUT_OF_MEMORY", "53200");
    private static final Condition TOO_COMPLEX = new Condition("STATEMENT_TOO_COMPLEX", "54001");

    private Faults() {}

    public static <T> T named(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | VirtualMachineError | AssertionError | LinkageError failure) {
            throw name(failure);
        }
    }

    public static MullionException name(Throwable failure) {
        if (failure instanceof MullionException named) {
            return named;
        }
        if (failure instanceof CancellationException) {
            return CANCELED.error("The statement was stopped.").causedBy(failure);
        }
        if (failure instanceof OutOfMemoryError) {
            long heapMegabytes = Runtime.getRuntime().maxMemory() >> 20;
            return OUT_OF_MEMORY
                    .error("The statement needs more than the heap of %d MB.", heapMegabytes)
                    .hint("Read fewer rows or columns, or raise -Xmx (for bin/mullion, in JAVA_OPTS)."
                            + " A stream's state can expire with table.exec.state.ttl.")
                    .causedBy(failure);
        }
        if (failure instanceof StackOverflowError) {
            return TOO_COMPLEX
                    .error("The statement is nested too deeply for the stack.")
                    .hint("Simplify it, or raise -Xss (for bin/mullion, in JAVA_OPTS).")
                    .causedBy(failure);
        }
        StackTraceElement[] trace = failure.getStackTrace();
        return Condition.INTERNAL_ERROR
                .error("%s%s", failure, trace.length == 0 ? "" : ", in " + trace[0])
                .hint("This is a fault in Mullion, not in the statement.")
                .causedBy(failure);
    }
}

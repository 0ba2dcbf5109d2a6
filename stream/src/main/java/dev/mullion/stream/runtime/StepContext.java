package dev.mullion.stream.runtime;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.stream.function.KeyedStateStore;
import dev.mullion.stream.function.RichFunction;
import dev.mullion.stream.function.TaskInfo;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What one instance of a step is given, and the keeper of the program's functions in it. */
public final class StepContext {
    private static final Condition FAILED = new Condition("OPERATOR_FAILED", "38000");
    private static final Condition NOT_SERIALIZABLE = new Condition("FUNCTION_NOT_SERIALIZABLE", "42000");

    private final String name;
    private final OperatorContext runner;
    private final Map<String, Integer> sideOutputs;
    private final List<RichFunction> unopened = new ArrayList<>();
    private final List<RichFunction> opened = new ArrayList<>();

    public StepContext(String name, OperatorContext runner, Map<String, Integer> sideOutputs) {
        this.name = name;
        this.runner = runner;
        this.sideOutputs = sideOutputs;
    }

    public OperatorContext runner() {
        return runner;
    }

    /** The runner's number for each side output that is read, by the id of its tag. */
    Map<String, Integer> sideOutputs() {
        return sideOutputs;
    }

    /** The function for this instance: itself if there is just one, or else a copy. A rich one is opened and closed. */
    public <F extends Serializable> F own(F function) {
        F own = runner.instances() == 1 ? function : copy(function);
        if (own instanceof RichFunction rich) {
            unopened.add(rich);
        }
        return own;
    }

    /** Makes the instance and opens its rich functions. */
    public Operator start(StepFactory factory) {
        TaskInfo task = new TaskInfo(name, runner.instance(), runner.instances());
        try {
            Operator operator = factory.create(this);
            KeyedStateStore states = operator instanceof ElementOperator<?> elements ? elements.states() : null;
            while (!unopened.isEmpty()) {
                opened.add(unopened.removeFirst());
                FunctionContext.open(opened.getLast(), task, states);
            }
            return operator;
        } catch (Exception e) {
            try {
                close(); // The runner never gets this operator, and so cannot close it.
            } catch (MullionException also) {
                e.addSuppressed(also);
            }
            throw failure(e);
        }
    }

    /** Closes every function whose opening was begun, and throws the first failure. */
    public void close() {
        List<Exception> failures = new ArrayList<>();
        while (!opened.isEmpty()) {
            try {
                opened.removeLast().close();
            } catch (Exception e) {
                failures.add(e);
            }
        }
        if (!failures.isEmpty()) {
            throw failure(failures.getFirst());
        }
    }

    /** The error that stops the job when this step has thrown {@code cause}. */
    public MullionException failure(Exception cause) {
        return failure(name, cause);
    }

    public static MullionException failure(String name, Exception cause) {
        String reason = cause instanceof MullionException known ? known.getMessage() : cause.toString();
        return FAILED.error("The operator '%s' failed: %s", name, reason).causedBy(cause);
    }

    private <F extends Serializable> F copy(F function) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(function);
            }
            return Elements.cast(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
        } catch (IOException | ClassNotFoundException e) {
            throw NOT_SERIALIZABLE
                    .error("Its function cannot be copied for the parallel instances: %s", e)
                    .hint(
                            "Make its class static and what it holds serializable, or call setParallelism(1) on the operator.")
                    .causedBy(e);
        }
    }
}

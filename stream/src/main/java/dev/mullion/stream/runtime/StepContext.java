package dev.mullion.stream.runtime;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.stream.function.TaskInfo;
import dev.mullion.stream.runtime.object.ProgramClasses;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Map;

/** What one instance of a step is given, and the keeper of the program's functions in it. */
public final class StepContext {
    private static final Condition FAILED = new Condition("OPERATOR_FAILED", "38000");
    private static final Condition NOT_SERIALIZABLE = new Condition("FUNCTION_NOT_SERIALIZABLE", "42000");

    private final String name;
    private final OperatorContext runner;
    private final Map<String, Integer> sideOutputs;
    private final FunctionLife functions;
    private ProgramClasses classes;

    public StepContext(String name, OperatorContext runner, Map<String, Integer> sideOutputs, ProgramClasses classes) {
        this.classes = classes;
        this.name = name;
        this.runner = runner;
        this.sideOutputs = sideOutputs;
        functions = new FunctionLife(new TaskInfo(name, runner.instance(), runner.instances()));
    }

    String name() {
        return name;
    }

    ProgramClasses classes() {
        return classes;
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
        classes = classes.and(function);
        F own = runner.instances() == 1 ? function : copy(function);
        functions.add(own);
        return own;
    }

    /** Makes the instance, and opens its functions unless they wait for their state. */
    public Operator start(StepFactory factory) {
        Operator operator;
        try {
            operator = factory.create(this);
        } catch (Exception e) {
            throw failure(e);
        }
        if (runner.durableId() != null && functions.followsCheckpoints()) {
            return new CheckpointedOperator(operator, this, functions);
        }
        open(operator);
        return operator;
    }

    void open(Operator operator) {
        try {
            functions.open(operator instanceof ElementOperator<?> elements ? elements.states() : null);
        } catch (Exception e) {
            try {
                close(); // The runner may never get this operator, and then cannot close it.
            } catch (MullionException also) {
                e.addSuppressed(also);
            }
            throw failure(e);
        }
    }

    public void close() {
        try {
            functions.close();
        } catch (Exception e) {
            throw failure(e);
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
            return Elements.cast(new ProgramClasses.Input(bytes.toByteArray(), classes).readObject());
        } catch (IOException | ClassNotFoundException e) {
            throw NOT_SERIALIZABLE
                    .error("Its function cannot be copied for the parallel instances: %s", e)
                    .hint(
                            "Make its class static and what it holds serializable, or call setParallelism(1) on the operator.")
                    .causedBy(e);
        }
    }
}

package dev.mullion.stream.runtime.graph;

import static java.util.Objects.requireNonNull;

import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.runtime.StepFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A source or an operator as a program declares it. Its settings can change until the job is built. */
public final class Step implements Flow {
    /** Makes a source once its name is final. */
    public interface SourceFactory {
        StreamSource create(String name);
    }

    /** The name that it was made with, which says what it does. */
    final String kind;

    final List<Flow> inputs;
    final Spreading spreading;
    final @Nullable StepFactory operator;
    final @Nullable SourceFactory source;
    final Map<String, Integer> sideOutputs = new HashMap<>();
    String name;

    /** What its state depends on beside its kind, such as a window's size. */
    String detail = "";

    @Nullable
    String uid;
    /** Zero to follow the environment. */
    int parallelism;

    private Step(
            String name,
            List<Flow> inputs,
            Spreading spreading,
            @Nullable StepFactory operator,
            @Nullable SourceFactory source) {
        this.name = name;
        kind = name;
        this.inputs = inputs;
        this.spreading = spreading;
        this.operator = operator;
        this.source = source;
    }

    public static Step source(String name, SourceFactory source) {
        return new Step(name, List.of(), Spreading.NEVER, null, source);
    }

    public static Step operator(String name, List<Flow> inputs, Spreading spreading, StepFactory operator) {
        return new Step(name, inputs, spreading, operator, null);
    }

    public String name() {
        return name;
    }

    public void setName(String name) {
        this.name = requireNonNull(name, "name");
    }

    public void setDetail(String detail) {
        this.detail = detail;
    }

    public void setUid(String uid) {
        this.uid = uid;
    }

    public void setParallelism(int parallelism) {
        this.parallelism = checkParallelism(parallelism);
    }

    public static int checkParallelism(int parallelism) {
        if (parallelism < 1) {
            throw new IllegalArgumentException("The parallelism is at least 1, not " + parallelism + ".");
        }
        return parallelism;
    }

    /** Makes {@code tag} the name of the elements that the operator drops as late. */
    public void setLateOutput(OutputTag<?> tag) {
        sideOutputs.put(tag.getId(), OperatorContext.LATE);
    }

    public Flow sideOutput(OutputTag<?> tag) {
        if (source != null) {
            throw new IllegalArgumentException("The source '" + name + "' has no side output " + tag.getId() + ".");
        }
        sideOutputs.putIfAbsent(tag.getId(), OperatorContext.LATE + 1 + sideOutputs.size());
        return new Flow.Side(this, requireNonNull(sideOutputs.get(tag.getId())));
    }
}

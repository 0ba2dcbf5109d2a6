package dev.mullion.stream.runtime.graph;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.Labels;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.StepContext;
import dev.mullion.stream.runtime.StepFactory;
import dev.mullion.stream.runtime.object.ProgramClasses;
import dev.mullion.stream.runtime.operator.ColumnOperator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds the engine's job from the steps of a program. */
public final class Topology {
    private final int parallelism;
    private final Map<Flow, Integer> readers = new HashMap<>();
    private final Map<Flow, Node> nodes = new HashMap<>();
    private final Set<String> ids = new HashSet<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final IdentityHashMap<Node, String> meanings = new IdentityHashMap<>();
    private final IdentityHashMap<Node, Supplier<String>> labels = new IdentityHashMap<>();
    private final ProgramClasses classes = ProgramClasses.ofCallers();
    private int threads = 1;

    private Topology(int parallelism) {
        this.parallelism = parallelism;
    }

    /**
     * A job that runs the steps and all that they read.
     *
     * @param result the one of the steps whose elements are the job's rows, or null for none
     * @param parallelism 0 if the program has set none
     */
    public static Job job(List<? extends Flow> steps, @Nullable Flow result, int parallelism, Settings settings) {
        Topology topology = new Topology(Math.max(1, parallelism));
        steps.forEach(topology::visit);
        List<Node> ends = steps.stream()
                .filter(step -> topology.readersOf(step) == 0)
                .map(step -> step.equals(result) ? topology.node(step) : topology.discarded(step))
                .toList();
        String threads = String.valueOf(topology.threads);
        boolean isUnsaid = parallelism == 0 && topology.threads == 1;
        Settings own = settings.with(Settings.THREADS, threads)
                .with(Settings.STREAM_PARALLELISM, isUnsaid ? Settings.FLINKS_PARALLELISM : threads);
        return new Job(
                new Node.Concat(ends),
                own,
                false,
                topology.meanings,
                new Labels(topology.labels, TimeUnit.MILLISECONDS));
    }

    private void visit(Flow flow) {
        if (readers.putIfAbsent(flow, 0) != null) {
            return;
        }
        List<Flow> inputs = switch (flow) {
            case Step step -> {
                threads = Math.max(threads, instances(step));
                yield step.inputs;
            }
            case Flow.Union union -> union.flows();
            case Flow.Side side -> {
                visit(side.of());
                yield List.of();
            }
        };
        for (Flow input : inputs) {
            visit(input);
            readers.merge(input, 1, Integer::sum);
        }
    }

    private int readersOf(Flow flow) {
        return readers.getOrDefault(flow, 0);
    }

    private Node node(Flow flow) {
        Node node = nodes.get(flow);
        if (node == null) {
            node = switch (flow) {
                case Step step -> step.source == null ? apply(step) : new Node.Listen(step.source.create(step.name));
                case Flow.Union union ->
                    new Node.Concat(union.flows().stream().map(this::owned).toList());
                case Flow.Side side -> new Node.Side((Node.Apply) node(side.of()), side.tag());
            };
            nodes.put(flow, node);
            if (flow instanceof Step step) {
                labels.put(node, () -> step.name);
            }
            meanings.put(node, flow instanceof Step step ? (step.kind + " " + step.detail).strip() : "");
        }
        return node;
    }

    /** Elements that no step reads need not travel to the job's caller. */
    private Node discarded(Flow flow) {
        return new Node.Apply(
                id("End", null),
                opening("End", Map.of(), ColumnOperator::discard),
                List.of(new Node.Input(node(flow), Exchange.FORWARD)));
    }

    /** The elements for one reader, which may change them without another reader noticing. */
    private Node owned(Flow flow) {
        Node shared = node(flow);
        if (readersOf(flow) == 1) {
            return shared;
        }
        return new Node.Apply(
                id("Copy", null),
                opening("Copy", Map.of(), ColumnOperator::copy),
                List.of(new Node.Input(shared, Exchange.FORWARD)));
    }

    private Node apply(Step step) {
        Exchange exchange = exchange(step);
        List<Node.Input> inputs = step.inputs.stream()
                .map(input -> new Node.Input(owned(input), exchange))
                .toList();
        return new Node.Apply(
                id(step.kind, step.uid),
                opening(step.name, Map.copyOf(step.sideOutputs), requireNonNull(step.operator)),
                inputs);
    }

    private int instances(Step step) {
        return switch (step.spreading) {
            case NEVER, WITH_INPUT -> 1;
            case ON_REQUEST -> Math.max(1, step.parallelism);
            case FREELY, BY_KEY -> step.parallelism == 0 ? parallelism : step.parallelism;
        };
    }

    private Exchange exchange(Step step) {
        if (step.spreading == Spreading.WITH_INPUT && step.parallelism != 1) {
            return Exchange.FORWARD;
        }
        // A job at parallelism 1 has the shape of a parallel one, so that a cluster can resume it as that.
        boolean couldSpread = threads == 1
                && step.parallelism == 0
                && (step.spreading == Spreading.FREELY || step.spreading == Spreading.BY_KEY);
        if (instances(step) == 1 && !couldSpread) {
            return Exchange.GATHER;
        }
        return step.spreading == Spreading.BY_KEY ? Exchange.byKey(Elements.HASHES) : Exchange.SPREAD;
    }

    /** Steps are counted by kind, so that one more map or filter leaves the others their state. */
    private String id(String kind, @Nullable String uid) {
        String id = uid == null ? kind + "#" + counts.merge(kind, 1, Integer::sum) : uid;
        if (!ids.add(id)) {
            throw new IllegalArgumentException("Two operators have the uid '" + id + "'.");
        }
        return id;
    }

    private OperatorFactory opening(String name, Map<String, Integer> sideOutputs, StepFactory factory) {
        ProgramClasses visible = classes; // The job must not refer to this object.
        return runner -> new StepContext(name, runner, sideOutputs, visible).start(factory);
    }
}

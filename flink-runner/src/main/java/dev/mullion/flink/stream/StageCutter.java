package dev.mullion.flink.stream;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.Reducible;
import dev.mullion.engine.source.DivisibleSource;
import dev.mullion.engine.stream.StreamNodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides which steps run together. A step stays with its inputs unless it needs rows by key, all the rows of several
 * lanes, or those of several stages. So a lane keeps its order for as long as a local run would.
 */
final class StageCutter {
    private final StreamNodes streams = new StreamNodes();
    private final IdentityHashMap<Node, Integer> stageOfNode = new IdentityHashMap<>();
    private final IdentityHashMap<Node, String> meanings;
    private final List<Stage> stages = new ArrayList<>();
    private final List<Edge> edges = new ArrayList<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final Node root;

    private StageCutter(Job job) {
        meanings = new IdentityHashMap<>(job.meanings());
        root = new Node.Concat(job.root() instanceof Node.Concat ends ? ends.nodes() : List.of(job.root()));
    }

    static StagedJob cut(Job job, Settings settings) {
        StageCutter cutter = new StageCutter(job);
        cutter.stageOf(cutter.root);
        return new StagedJob(
                new Job(cutter.root, settings, job.updates(), cutter.meanings, job.labels()),
                cutter.stages,
                cutter.edges);
    }

    private int stageOf(Node node) {
        Node producer = node instanceof Node.Side side ? side.of() : node;
        Integer stage = stageOfNode.get(producer);
        if (stage == null) {
            stage = producer instanceof Node.Listen || !streams.contains(producer) ? source(producer) : step(producer);
            stageOfNode.put(producer, stage);
        }
        return stage;
    }

    private int source(Node node) {
        String uid = numbered("source");
        boolean isWide = node instanceof Node.Listen listen && listen.source() instanceof DivisibleSource;
        stages.add(new Stage(uid, node, node, isWide, new ArrayList<>(List.of(uid))));
        return stages.size() - 1;
    }

    private int step(Node node) {
        List<Edge> inputs = inputsOf(node);
        int first = inputs.getFirst().from();
        boolean isKeyed = inputs.getFirst().exchange() instanceof Exchange.Hash;
        boolean isWide = isKeyed
                || (inputs.stream().allMatch(input -> keepsLanes(input.exchange()))
                        && inputs.stream()
                                .anyMatch(input -> stages.get(input.from()).isWide()));
        boolean stays = !isKeyed
                && inputs.stream().allMatch(input -> input.from() == first)
                && isWide == stages.get(first).isWide();
        int stage = stays ? first : startStage(node, inputs, isWide);
        if (node instanceof Node.Apply apply) {
            stages.get(stage).steps().add(apply.id());
        }
        return stage;
    }

    /** The edges to a new stage for the node. A broadcast table has none, since each lane reads it for itself. */
    private List<Edge> inputsOf(Node node) {
        List<Node> sources = node.sources();
        List<Edge> inputs = new ArrayList<>();
        for (int channel = 0; channel < sources.size(); channel++) {
            Node rows = sources.get(channel);
            Exchange exchange = node instanceof Node.Apply apply
                    ? apply.inputs().get(channel).exchange()
                    : isRoot(node) ? Exchange.GATHER : Exchange.FORWARD;
            if (!(exchange instanceof Exchange.Broadcast)) {
                inputs.add(new Edge(rows, stageOf(rows), -1, channel, exchange));
            } else if (streams.contains(rows)) {
                throw Condition.UNSUPPORTED_FEATURE.error("A stream cannot be broadcast on a cluster.");
            }
        }
        return inputs;
    }

    private int startStage(Node node, List<Edge> inputs, boolean isWide) {
        int stage = stages.size();
        Node head = node;
        Edge first = inputs.getFirst();
        if (node instanceof Node.Apply apply
                && apply.factory() instanceof Reducible step
                && (isWide || stages.get(first.from()).isWide())) {
            Node.Apply reducer = new Node.Apply(
                    apply.id() + "-reduce", step.reducer(), List.of(new Node.Input(first.rows(), Exchange.FORWARD)));
            Exchange exchange = Exchange.byKey(step.reducedKeys());
            stages.get(first.from()).steps().add(reducer.id());
            edges.add(new Edge(reducer, first.from(), stage, 0, exchange));
            head = new Node.Apply(apply.id(), step.merger(), List.of(new Node.Input(reducer, exchange)));
            meanings.put(head, meanings.getOrDefault(node, ""));
        } else {
            inputs.forEach(
                    input -> edges.add(new Edge(input.rows(), input.from(), stage, input.channel(), input.exchange())));
        }
        String uid = node instanceof Node.Apply apply ? apply.id() : isRoot(node) ? "result" : numbered("union");
        stages.add(new Stage(uid, node, head, isWide, new ArrayList<>()));
        return stage;
    }

    private static boolean keepsLanes(Exchange exchange) {
        return exchange instanceof Exchange.Forward || exchange instanceof Exchange.Spread;
    }

    @SuppressWarnings("ReferenceEquality") // Nodes are told apart by identity.
    private boolean isRoot(Node node) {
        return node == root;
    }

    private String numbered(String kind) {
        return kind + "-" + counts.merge(kind, 1, Integer::sum);
    }
}

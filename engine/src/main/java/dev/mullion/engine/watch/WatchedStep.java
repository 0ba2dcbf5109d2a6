package dev.mullion.engine.watch;

import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.Meter;
import dev.mullion.engine.job.Meters;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.source.KeyedScan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/**
 * A step of a watched job.
 *
 * @param kind what sort of operator it is, such as {@code merge-aggregate}
 * @param label the line of the plan that it completes, or the name that a program gave it. It may be empty.
 */
public record WatchedStep(String kind, String label, List<Input> inputs, Meter meter) {
    private static final int LONGEST_LABEL = 200;

    /**
     * Where rows come from.
     *
     * @param step a position among the job's steps
     * @param exchange how the rows travel, or empty if they stay on their thread
     */
    public record Input(int step, String exchange) {}

    /** Whether rows enter the job here. */
    public boolean isSource() {
        return inputs.isEmpty() ? kind.equals("read") : kind.equals("keyed-scan");
    }

    /** The job's steps, each after those that it reads. They refer to no node, and so keep no data alive. */
    static List<WatchedStep> of(Job job, Meters meters) {
        List<WatchedStep> steps = new ArrayList<>();
        IdentityHashMap<Node, Integer> positions = new IdentityHashMap<>();
        // A job may be thousands of steps deep, so this does not recurse.
        Deque<Node> open = new ArrayDeque<>(List.of(job.root()));
        while (!open.isEmpty()) {
            Node node = open.element();
            List<Node.Input> inputs = inputsOf(node);
            List<Node> missing = inputs.stream()
                    .map(Node.Input::from)
                    .filter(from -> !positions.containsKey(from))
                    .toList();
            if (!missing.isEmpty()) {
                missing.reversed().forEach(open::push);
            } else if (!positions.containsKey(open.pop())) {
                List<Input> shown = inputs.stream()
                        .map(input -> new Input(
                                Objects.requireNonNull(positions.get(input.from())), wordFor(input.exchange())))
                        .toList();
                if (node instanceof Node.Concat && shown.size() == 1) {
                    positions.put(node, shown.getFirst().step());
                } else {
                    positions.put(node, steps.size());
                    steps.add(
                            new WatchedStep(kindOf(node), shortened(job.labels().of(node)), shown, meters.add(node)));
                }
            }
        }
        return steps;
    }

    /** A keyed scan's first input only deals out its pieces. */
    private static List<Node.Input> inputsOf(Node node) {
        if (node instanceof Node.Apply step) {
            return step.factory() instanceof KeyedScan ? List.of(step.inputs().getLast()) : step.inputs();
        }
        return node.sources().stream()
                .map(source -> new Node.Input(source, Exchange.FORWARD))
                .toList();
    }

    private static String kindOf(Node node) {
        return switch (node) {
            case Node.Apply step -> step.id().replaceAll("^batch-|[-#]\\d+$", "");
            case Node.Read read -> "read";
            case Node.Listen listen -> "read";
            case Node.Concat concat -> "union";
            case Node.Shared shared -> "shared";
            case Node.Side side -> "side-output";
            case Node.Loop loop -> "recursion";
            case Node.Previous previous -> "previous-level";
        };
    }

    private static String wordFor(Exchange exchange) {
        return switch (exchange) {
            case Exchange.Forward forward -> "";
            case Exchange.Spread spread -> "spread";
            case Exchange.Gather gather -> "gathered";
            case Exchange.Broadcast broadcast -> "broadcast";
            case Exchange.Hash hash -> "by key";
            case Exchange.Range range -> "by range";
            case Exchange.Numbered numbered -> "by partition";
            case Exchange.Coalesce coalesce -> "coalesced";
        };
    }

    static String shortened(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_LABEL
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_LABEL)) + "…";
    }
}

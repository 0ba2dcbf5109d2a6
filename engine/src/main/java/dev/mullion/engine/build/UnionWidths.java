package dev.mullion.engine.build;

import dev.mullion.columns.error.Condition;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import java.util.IdentityHashMap;
import java.util.List;

/** Bounds the branches of unions. Each branch is a part, so a union of shared rows with themselves doubles the work. */
final class UnionWidths {
    private static final long MOST_BRANCHES = 1_000_000;

    private final IdentityHashMap<Node, Long> widths = new IdentityHashMap<>();

    Node.Concat union(List<Node> branches) {
        long width = branches.stream().mapToLong(this::widthOf).sum();
        if (width > MOST_BRANCHES) {
            throw Condition.LIMIT_EXCEEDED.error(
                    "Written out in full, a union has more than %,d branches.", MOST_BRANCHES);
        }
        Node.Concat union = new Node.Concat(branches);
        widths.put(union, width);
        return union;
    }

    /** An exchange cuts the rows into new parts. */
    private long widthOf(Node branch) {
        Node node = branch;
        while (!widths.containsKey(node) && keepsParts(node)) {
            node = node.sources().getFirst();
        }
        long width = widths.getOrDefault(node, 1L);
        widths.put(branch, width);
        return width;
    }

    private static boolean keepsParts(Node node) {
        return node instanceof Node.Shared
                || (node instanceof Node.Apply step && step.inputs().getFirst().exchange() instanceof Exchange.Forward);
    }
}

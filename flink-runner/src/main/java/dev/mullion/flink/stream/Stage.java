package dev.mullion.flink.stream;

import dev.mullion.engine.job.Node;
import dev.mullion.engine.source.DivisibleSource;
import dev.mullion.engine.stream.StreamNodes;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a stream between two exchanges. It starts at one node, and only that node reads other stages.
 *
 * @param uid names its state, and does not depend on the parallelism
 * @param start the node of the job at which it starts
 * @param head what runs in that node's place
 * @param isWide whether it has a lane for each unit of the parallelism, or else just one
 * @param steps the ids of its steps
 */
record Stage(String uid, Node start, Node head, boolean isWide, List<String> steps) implements Serializable {
    boolean isSource() {
        return head instanceof Node.Listen || !new StreamNodes().contains(head);
    }

    @Nullable
    DivisibleSource divisible() {
        return head instanceof Node.Listen listen && listen.source() instanceof DivisibleSource source ? source : null;
    }

    int lanes(int parallelism) {
        return isWide ? parallelism : 1;
    }

    String name() {
        return steps.isEmpty() ? uid : String.join(" > ", steps);
    }
}

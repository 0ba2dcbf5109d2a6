package dev.mullion.flink.batch;

import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.join.JoinSpec;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The steps between exchanges, which one Flink operator runs. Each subtask knows all the stage's parts by their numbers,
 * and runs its own.
 *
 * @param number names its rows in the stages that read them
 * @param leaves the nodes below {@code root} whose parts are spread over the subtasks
 * @param width its subtasks
 */
record Stage(int number, Node root, List<Leaf> leaves, int width, Outlet outlet) implements Serializable {
    /** Where parts come from. */
    sealed interface Leaf extends Serializable {
        Node node();
    }

    /** A node that reads no other stage, whose parts are dealt to the subtasks in turn. */
    record Dealt(Node node) implements Leaf {}

    /**
     * A stand-in for the rows of another stage.
     *
     * @param isEverywhere whether each subtask has all the parts, rather than its own
     */
    record Received(Node node, int from, boolean isEverywhere) implements Leaf {}

    /** Which part of the next stage a row goes to. */
    sealed interface Outlet extends Serializable {}

    /** The one with the same number. */
    record Kept() implements Outlet {}

    /** The only one, which wants no more than {@code limit} rows. */
    record Gathered(long limit) implements Outlet {}

    record Coalesced(int most) implements Outlet {}

    record Numbered(Exchange.Numbered exchange) implements Outlet {}

    /**
     * A {@link RouterOperator} decides, once all the rows are counted.
     *
     * @param side which input of the next step this is
     * @param step the same for the stages that are inputs of one step
     */
    record Shuffled(Exchange exchange, int side, Meeting step) implements Outlet {}

    /** None: the rows are the job's result. */
    record ToClient() implements Outlet {}

    /** The step where the rows of hash or range exchanges meet. */
    record Meeting(
            String id, List<Exchange> exchanges, @Nullable JoinSpec join) implements Serializable {}

    List<Received> received() {
        return leaves.stream()
                .filter(Received.class::isInstance)
                .map(Received.class::cast)
                .toList();
    }

    /** For Flink's web page. It has no names of tables, which may be addresses with secrets. */
    String name() {
        List<String> steps = new ArrayList<>();
        addSteps(root, steps);
        return "Stage " + number + ": "
                + (steps.isEmpty()
                        ? "pass on"
                        : String.join(", ", steps.stream().distinct().toList()));
    }

    private void addSteps(Node node, List<String> steps) {
        node.sources().forEach(source -> addSteps(source, steps));
        if (node instanceof Node.Apply apply) {
            String kind = apply.id().replaceAll("^batch-|-\\d+$", "");
            if (!kind.equals("project")) {
                steps.add(kind.replace('-', ' '));
            }
        } else if (node instanceof Node.Read read && !read.pieces().isEmpty()) {
            steps.add("read");
        } else if (node instanceof Node.Loop) {
            steps.add("recursion");
        }
    }
}

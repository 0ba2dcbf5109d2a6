package dev.mullion.flink.batch;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.engine.batch.BatchJob;
import dev.mullion.engine.batch.Environment;
import dev.mullion.engine.batch.Part;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.MapOperator;
import dev.mullion.engine.sink.Effect;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Divides a job between the cluster and the client. The client keeps the last steps of a write, such as its commit, which
 * Flink could run twice. It gives them the cluster's rows exactly once.
 */
final class ClientSteps {
    /**
     * Rows of the cluster, and what the client does with them.
     *
     * @param standIn takes their place below {@code steps}, or is all of that if they are the job's result
     */
    private record Branch(Node rows, Node standIn, Node steps) {}

    private final List<Branch> branches = new ArrayList<>();

    ClientSteps(Node root) {
        add(root);
    }

    /** The rows of all branches, with one more column for the number of their branch. */
    Node ofCluster() {
        if (branches.size() == 1) {
            return branches.getFirst().rows;
        }
        return new Node.Concat(IntStream.range(0, branches.size())
                .mapToObj(number -> numbered(branches.get(number).rows, number))
                .toList());
    }

    /** Starts the client's steps, lets {@code cluster} feed them, and ends them in their order. */
    void run(Environment environment, Consumer<Batch> result, Consumer<Consumer<Batch>> cluster) {
        nest(environment, result, cluster, List.of());
    }

    /** An operator ends when its input does, so the input of each branch opens the one before it. */
    private void nest(
            Environment environment, Consumer<Batch> result, Consumer<Consumer<Batch>> cluster, List<Part.Sink> open) {
        if (open.size() == branches.size()) {
            cluster.accept(batch -> route(batch, open.reversed()));
            return;
        }
        Branch branch = branches.reversed().get(open.size());
        IdentityHashMap<Node, List<Part>> given = new IdentityHashMap<>();
        given.put(
                branch.standIn,
                List.of(sink -> nest(
                        environment,
                        result,
                        cluster,
                        Stream.concat(open.stream(), Stream.of(sink)).toList())));
        new BatchJob(environment, given).run(branch.steps, result);
    }

    private static void route(Batch batch, List<Part.Sink> sinks) {
        if (sinks.size() == 1) {
            sinks.getFirst().accept(batch);
        } else {
            int last = batch.width() - 1;
            sinks.get(((IntVector) batch.column(last).flatten()).values()[0]).accept(batch.selectRange(0, last));
        }
    }

    private void add(Node node) {
        if (node instanceof Node.Concat concat && hasEffect(concat)) {
            concat.nodes().forEach(this::add);
        } else {
            branches.add(branchOf(node));
        }
    }

    private static Branch branchOf(Node node) {
        if (node instanceof Node.Apply step && hasEffect(step)) {
            Node.Input input = step.inputs().getFirst();
            Branch below = branchOf(input.from());
            return new Branch(
                    below.rows,
                    below.standIn,
                    new Node.Apply(step.id(), step.factory(), List.of(new Node.Input(below.steps, input.exchange()))));
        }
        Node standIn = new Node.Read(List.of());
        return new Branch(node, standIn, standIn);
    }

    /** Writes end a job, so only the steps next to its root can be one. */
    private static boolean hasEffect(Node node) {
        return node instanceof Node.Concat concat
                ? concat.nodes().stream().anyMatch(ClientSteps::hasEffect)
                : node instanceof Node.Apply step && step.factory() instanceof Effect;
    }

    private static Node numbered(Node rows, int number) {
        return new Node.Apply(
                "project",
                MapOperator.of(batch ->
                        batch.append(new ConstantVector(new IntVector(1, new int[] {number}, null), batch.size()))),
                List.of(new Node.Input(rows, Exchange.FORWARD)));
    }
}

package dev.mullion.engine;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BatchBytes;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Stands in for one operator instance. After every batch it snapshots the real instances and restores the bytes into
 * new ones: one, two or three of them if the input comes by key.
 */
final class Restarting extends StandIn {
    private final Node.Apply node;
    private final OperatorContext context;
    private final List<Integer> ended = new ArrayList<>();
    private final Queue<Batch> output = new ArrayDeque<>();
    private List<Operator> instances;
    private int restarts;

    private Restarting(Node.Apply node, OperatorContext context) {
        this.node = node;
        this.context = context;
        instances = List.of(node.factory().create(context));
    }

    static Node wrap(Node node) {
        return StandIn.inEachStep(node, Restarting::new);
    }

    @Override
    public int wantedInput() {
        return instances.getFirst().wantedInput();
    }

    @Override
    public void push(int input, Batch batch) {
        int[] groups = node.inputs().get(input).exchange() instanceof Exchange.Hash hash
                ? KeyGroups.of(batch.select(hash.keys()))
                : new int[batch.size()];
        for (int i = 0; i < instances.size(); i++) {
            int instance = i;
            int[] rows = IntStream.range(0, groups.length)
                    .filter(row -> groups[row] % instances.size() == instance)
                    .toArray();
            if (rows.length > 0) {
                instances.get(i).push(input, batch.take(rows, rows.length));
            }
        }
        drain();
        restart();
    }

    @Override
    public void endOfInput(int input) {
        ended.add(input);
        instances.forEach(instance -> instance.endOfInput(input));
        drain();
    }

    @Override
    public Batch poll() {
        return output.poll();
    }

    private void drain() {
        for (Operator instance : instances) {
            Stream.generate(instance::poll).takeWhile(Objects::nonNull).forEachOrdered(output::add);
        }
    }

    private void restart() {
        int count = node.inputs().getFirst().exchange() instanceof Exchange.Hash ? 1 + ++restarts % 3 : 1;
        List<Operator> next = Stream.generate(() -> node.factory().create(context))
                .limit(count)
                .toList();
        for (Operator instance : instances) {
            instance.snapshot(
                    (group, rows) -> next.get(group % count).restore(BatchBytes.read(BatchBytes.write(rows))));
        }
        instances = next;
        ended.forEach(input -> next.forEach(instance -> instance.endOfInput(input)));
    }
}

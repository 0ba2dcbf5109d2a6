package dev.mullion.engine.build;

import dev.mullion.engine.job.Labels;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.sink.Write;
import dev.mullion.planner.explain.PlanText;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Scan;
import java.util.IdentityHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Labels the last step of each node of a plan with that node's line, and a table's steps with its name. */
final class Labelling {
    private final IdentityHashMap<Node, Supplier<String>> byNode = new IdentityHashMap<>();

    Labels labels() {
        return new Labels(byNode, TimeUnit.MICROSECONDS);
    }

    /** A node that needs no step of its own, as a projection that only renames, leaves the label of its input. */
    void add(Node last, Plan plan) {
        Node reading = last;
        // What a scan reads is told where the rows enter, below the scan's own filter.
        while (plan instanceof Scan && reading.sources().size() == 1) {
            reading = reading.sources().getFirst();
        }
        byNode.putIfAbsent(reading, () -> PlanText.line(plan));
    }

    void add(Node last, Write write) {
        byNode.put(last, () -> "Insert into " + write.table().description());
    }
}

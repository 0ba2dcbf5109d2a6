package dev.mullion.planner.stream;

import dev.mullion.planner.plan.Plan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;

/** Walks over whole plans. */
public final class Plans {
    private Plans() {}

    /** The nodes of a kind, each before those that it reads. */
    public static <T extends Plan> List<T> all(Plan plan, Class<T> kind) {
        List<T> found = new ArrayList<>();
        Deque<Plan> open = new ArrayDeque<>(List.of(plan));
        while (!open.isEmpty()) {
            Plan node = open.pop();
            if (kind.isInstance(node)) {
                found.add(kind.cast(node));
            }
            node.inputs().reversed().forEach(open::push);
        }
        return found;
    }

    /** Rewrites each node, after its inputs. */
    public static Plan rewrite(Plan plan, UnaryOperator<Plan> rule) {
        List<Plan> inputs = new ArrayList<>(plan.inputs());
        inputs.replaceAll(input -> rewrite(input, rule));
        return rule.apply(plan.withInputs(inputs));
    }

    /** The plan with another node in the place of that very one. */
    @SuppressWarnings("ReferenceEquality") // Equal nodes may stand in several places.
    public static Plan replace(Plan plan, Plan node, Plan other) {
        if (plan == node) {
            return other;
        }
        List<Plan> inputs = new ArrayList<>(plan.inputs());
        inputs.replaceAll(input -> replace(input, node, other));
        return plan.withInputs(inputs);
    }
}

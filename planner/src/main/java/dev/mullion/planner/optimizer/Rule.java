package dev.mullion.planner.optimizer;

import dev.mullion.planner.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A rewrite of one node, which keeps the ids and the order of its columns. */
interface Rule {
    /** The node itself if the rule does not apply. */
    Plan apply(Plan plan);

    /** Applies the rules in turn to each node, after its inputs. */
    static Plan bottomUp(Plan plan, Rule... rules) {
        Plan result = mapInputs(plan, input -> bottomUp(input, rules));
        for (Rule rule : rules) {
            result = rule.apply(result);
        }
        return result;
    }

    /** The node with {@code rewrite} applied to each input, or the node itself if none changed. */
    static Plan mapInputs(Plan plan, UnaryOperator<Plan> rewrite) {
        List<Plan> mapped = new ArrayList<>();
        boolean changed = false;
        for (Plan input : plan.inputs()) {
            mapped.add(rewrite.apply(input));
            changed |= mapped.getLast() != input;
        }
        return changed ? plan.withInputs(mapped) : plan;
    }
}

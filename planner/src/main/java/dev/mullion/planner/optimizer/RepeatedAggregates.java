package dev.mullion.planner.optimizer;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.estimate.Estimates;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.PlanMeaning;
import dev.mullion.planner.plan.Recursion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the large aggregations that a job has more than once, as it does when a named query is read twice. */
public final class RepeatedAggregates {
    private static final int MAX_COMPARED = 16;

    /** Below so many aggregations, nothing more is looked for, because each comparison walks all that lies below. */
    private static final int MAX_NESTING = 16;

    private final Estimates estimates;

    /** Comparing plans takes time, so only those with equal outlines and estimates are compared. */
    private final Map<List<DataType>, List<Aggregate>> byOutline = new HashMap<>();

    private final IdentityHashMap<Aggregate, Object> meanings = new IdentityHashMap<>();
    private final IdentityHashMap<Aggregate, Integer> numbers = new IdentityHashMap<>();

    RepeatedAggregates(Estimates estimates) {
        this.estimates = estimates;
    }

    /** A number that aggregations with the same rows share, if there are several. Their columns match by position. */
    public Optional<Integer> numberOf(Aggregate aggregate) {
        return Optional.ofNullable(numbers.get(aggregate));
    }

    void search(List<Plan> plans) {
        List<Aggregate> outermost = new ArrayList<>();
        plans.forEach(plan -> collect(plan, outermost));
        List<Aggregate> level = outermost;
        for (int depth = 0; depth < MAX_NESTING && !level.isEmpty(); depth++) {
            List<Aggregate> next = new ArrayList<>();
            for (Aggregate aggregate : level) {
                if (!repeats(aggregate)) {
                    collect(aggregate.input(), next);
                }
            }
            level = next;
        }
    }

    private static void collect(Plan plan, List<Aggregate> found) {
        if (plan instanceof Aggregate aggregate) {
            found.add(aggregate);
        } else if (!(plan instanceof Recursion)) {
            plan.inputs().forEach(input -> collect(input, found));
        }
    }

    private boolean repeats(Aggregate aggregate) {
        if (aggregate.windows() != null) {
            return false;
        }
        List<Aggregate> alike = byOutline.computeIfAbsent(outlineOf(aggregate), first -> new ArrayList<>());
        for (Aggregate earlier : alike) {
            if (estimates.rows(aggregate.input()) > Estimates.FEW_ROWS
                    && estimates.rows(aggregate.input()) == estimates.rows(earlier.input())
                    && meaningOf(earlier).equals(meaningOf(aggregate))) {
                numbers.putIfAbsent(earlier, numbers.size());
                numbers.put(aggregate, numbers.get(earlier));
                return true;
            }
        }
        if (alike.size() < MAX_COMPARED) {
            alike.add(aggregate);
        }
        return false;
    }

    private static List<DataType> outlineOf(Aggregate aggregate) {
        return aggregate.columns().stream().map(Column::type).toList();
    }

    private Object meaningOf(Aggregate aggregate) {
        return meanings.computeIfAbsent(aggregate, PlanMeaning::of);
    }
}

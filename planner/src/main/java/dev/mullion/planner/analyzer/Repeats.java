package dev.mullion.planner.analyzer;

import dev.mullion.planner.estimate.Estimates;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.SharedQuery;
import java.util.IdentityHashMap;
import java.util.function.Supplier;

/**
 * Each use of a view, a named query or a DataFrame is written out, so that it gets its own filters and columns. Where
 * each is used twice by the next, that would double the plan at each step. So once the plan has grown to many times
 * its text, further uses of the larger ones read a {@link SharedQuery}.
 */
final class Repeats {
    private static final int FREE_USES = 256;
    private static final int MAX_GROWTH = 8;

    /** A definition that takes no more uses than this is always written out. */
    private static final int SMALL = 16;

    private record Shared(SharedQuery table, Scope scope) {}

    private final IdentityHashMap<Object, Integer> usesWithin = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Shared> shared = new IdentityHashMap<>();
    private int uses;

    /** One use of a definition that reads no column of a query around it. */
    Resolved use(Object definition, Environment environment, Supplier<Resolved> analysis) {
        int before = uses++;
        Shared known = shared.get(definition);
        if (known != null) {
            return known.scope().readFrom(Scan.of(known.table()), environment.chars(), environment);
        }
        boolean sharing = usesWithin.computeIfAbsent(definition, first -> 0) > SMALL
                && uses > FREE_USES + MAX_GROWTH * usesWithin.size()
                && environment.mode() != RuntimeMode.STREAMING;
        Resolved rows = analysis.get();
        usesWithin.put(definition, uses - before);
        if (!sharing) {
            return rows;
        }
        Plan plan = Project.keeping(rows.plan(), rows.scope().distinctColumns());
        shared.put(definition, new Shared(new SharedQuery(plan, (long) new Estimates().rows(plan)), rows.scope()));
        return use(definition, environment, analysis);
    }
}

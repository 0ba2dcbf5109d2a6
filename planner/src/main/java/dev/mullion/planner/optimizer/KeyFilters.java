package dev.mullion.planner.optimizer;

import dev.mullion.columns.setting.Settings;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.estimate.Estimate;
import dev.mullion.planner.estimate.Estimates;
import dev.mullion.planner.estimate.Spread;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Broadcast;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.JoinKey;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Recursion;
import dev.mullion.planner.plan.Repeat;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.Sort;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.stream.StreamTraits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Chooses the joins that compute their smaller side first, and the scans on the other side that then read only rows
 * with its keys. The join still tests the keys itself, so a filter may let other rows through.
 */
public final class KeyFilters {
    /** A filter that is expected to keep more of the rows is not worth its cost. */
    private static final double MAX_SHARE = 0.8;

    /** Every instance of the scan gets all the keys. */
    private static final double MAX_KEYS = 1 << 22;

    /** Bounds the work for a long chain of joins on one key. */
    private static final int MAX_PENDING = 12;

    /**
     * Only rows whose {@code column} is among the values that {@code key} has in {@code source} can matter.
     *
     * @param source a side of a join above the scan
     * @param meetsFailures whether a value that can fail is computed on the way up to that join
     */
    public record KeyFilter(Column column, Plan source, Expression key, boolean meetsFailures) {
        KeyFilter on(Column other) {
            return new KeyFilter(other, source, key, meetsFailures);
        }
    }

    private final Estimates estimates;
    private final RepeatedAggregates repeated;
    private final IdentityHashMap<Scan, List<KeyFilter>> ofScans = new IdentityHashMap<>();
    private final Set<Plan> sources = Collections.newSetFromMap(new IdentityHashMap<>());

    private KeyFilters(Estimates estimates) {
        this.estimates = estimates;
        repeated = new RepeatedAggregates(estimates);
    }

    /** The filters for optimized plans. A stream has none. */
    public static KeyFilters of(List<Plan> plans, Settings settings, Estimates estimates) {
        KeyFilters filters = new KeyFilters(estimates);
        if (settings.optimizes() && plans.stream().noneMatch(new StreamTraits()::isStream)) {
            filters.repeated.search(plans);
            plans.forEach(plan -> filters.push(plan, List.of()));
        }
        return filters;
    }

    /** These get no filter from above, so that one result serves all their readers. */
    public RepeatedAggregates repeated() {
        return repeated;
    }

    /** The one that should keep the fewest rows comes first. */
    public List<KeyFilter> of(Scan scan) {
        return ofScans.getOrDefault(scan, List.of());
    }

    /** Whether this side of a join gives its keys to a scan on the other side. */
    public boolean isSource(Plan side) {
        return sources.contains(side);
    }

    private void push(Plan plan, List<KeyFilter> pending) {
        switch (plan) {
            case Scan scan -> place(scan, pending);
            case Join join -> pushIntoSides(join, past(plan, pending));
            case Filter filter -> push(filter.input(), past(plan, pending));
            case Broadcast hinted -> push(hinted.input(), pending);
            case Sort sort -> push(sort.input(), past(plan, pending));
            case Project project -> push(project.input(), through(project.outputs(), past(plan, pending)));
            case Aggregate aggregate
            when repeated.numberOf(aggregate).isEmpty() ->
                push(aggregate.input(), through(aggregate.keys(), past(plan, harmless(pending))));
            case Repeat repeat -> push(repeat.input(), those(pending, column -> !column.equals(repeat.number())));
            case Over over -> push(over.input(), those(past(plan, harmless(pending)), over.partitionBy()::contains));
            case Union union -> {
                for (Plan input : union.inputs()) {
                    push(
                            input,
                            pending.stream()
                                    .map(filter -> filter.on(
                                            input.columns().get(union.columns().indexOf(filter.column))))
                                    .toList());
                }
            }
            case Recursion recursion -> {} // Its steps run again for each level, and shared rows are computed once.
            default -> plan.inputs().forEach(input -> push(input, List.of()));
        }
    }

    private void place(Scan scan, List<KeyFilter> pending) {
        List<KeyFilter> useful = pending.stream()
                .filter(filter ->
                        scan.table().estimatedRows() > Math.max(Estimates.FEW_ROWS, estimates.rows(filter.source))
                                && share(filter, scan) <= MAX_SHARE)
                .sorted(Comparator.comparingDouble(filter -> share(filter, scan)))
                .toList();
        // A node that stands in the plan twice cannot be told which of the two it is.
        ofScans.put(scan, ofScans.containsKey(scan) ? List.of() : useful);
        useful.forEach(filter -> sources.add(filter.source));
    }

    private double share(KeyFilter filter, Scan scan) {
        Spread keys = estimates.of(filter.source).spreadOf(filter.key);
        Spread scanned = estimates.of(scan).spreadOf(filter.column);
        return keys.distinct() / Math.max(keys.distinctAtOrigin(), scanned.distinctAtOrigin());
    }

    private void pushIntoSides(Join join, List<KeyFilter> pending) {
        Join.Kind kind = join.kind();
        Estimate left = estimates.of(join.left());
        Estimate right = estimates.of(join.right());
        List<JoinKey> keys = JoinKey.among(Logical.conjuncts(join.condition()), left.columns(), right.columns());
        List<JoinKey> mirrored = keys.stream().map(JoinKey::mirrored).toList();
        List<KeyFilter> onLeft =
                those(pending, column -> !kind.padsRightRows() && left.columns().contains(column));
        List<KeyFilter> onRight =
                those(pending, column -> !kind.padsLeftRows() && right.columns().contains(column));
        List<KeyFilter> toLeft = new ArrayList<>(onLeft);
        List<KeyFilter> toRight = new ArrayList<>(onRight);
        toLeft.addAll(across(mirrored, kind == Join.Kind.INNER ? onRight : harmless(onRight)));
        toRight.addAll(across(keys, kind == Join.Kind.INNER ? onLeft : harmless(onLeft)));
        // Rows may be dropped from a side only if they vanish without a partner.
        if (right.rows() <= left.rows()) {
            if (!kind.padsLeftRows() && kind != Join.Kind.ANTI) {
                toLeft.addAll(from(join.right(), mirrored));
            }
        } else if (!kind.padsRightRows()) {
            toRight.addAll(from(join.left(), keys));
        }
        push(join.left(), smallest(toLeft));
        push(join.right(), smallest(toRight));
    }

    /** Filters on the right values of the keys, whose left values are those of {@code source}. */
    private List<KeyFilter> from(Plan source, List<JoinKey> keys) {
        boolean keysCanFail = !keys.stream().map(JoinKey::right).allMatch(Conditions::neverFails);
        List<KeyFilter> filters = new ArrayList<>();
        for (JoinKey key : keys) {
            if (!key.nullsMatch()
                    && estimates.rows(source) <= MAX_KEYS
                    && Conditions.unwidened(key.right()) instanceof Column column) {
                filters.add(new KeyFilter(column, source, key.left(), keysCanFail));
            }
        }
        return filters;
    }

    /** A filter on a key's left value holds for the partners on the right too. */
    private static List<KeyFilter> across(List<JoinKey> keys, List<KeyFilter> filters) {
        List<KeyFilter> copies = new ArrayList<>();
        for (JoinKey key : keys) {
            if (Conditions.unwidened(key.right()) instanceof Column column) {
                those(filters, Conditions.unwidened(key.left())::equals)
                        .forEach(filter -> copies.add(filter.on(column)));
            }
        }
        return copies;
    }

    /** The filters as they arrive below a node. */
    private static List<KeyFilter> past(Plan node, List<KeyFilter> filters) {
        return filters.isEmpty() || node.expressions().stream().allMatch(Conditions::neverFails)
                ? filters
                : filters.stream()
                        .map(filter -> new KeyFilter(filter.column, filter.source, filter.key, true))
                        .toList();
    }

    /**
     * A filter may drop only some rows of an unwanted key, which leaves a partial sum or a row that has lost its partner.
     * The join drops those in the end, but they must raise no error before.
     */
    private static List<KeyFilter> harmless(List<KeyFilter> filters) {
        return filters.stream().filter(filter -> !filter.meetsFailures).toList();
    }

    private List<KeyFilter> smallest(List<KeyFilter> filters) {
        return filters.stream()
                .sorted(Comparator.comparingDouble(filter -> estimates.rows(filter.source)))
                .limit(MAX_PENDING)
                .toList();
    }

    private static List<KeyFilter> through(List<Named<Expression>> outputs, List<KeyFilter> filters) {
        List<KeyFilter> passed = new ArrayList<>();
        for (KeyFilter filter : filters) {
            outputs.stream()
                    .filter(output -> output.column().equals(filter.column))
                    .findFirst()
                    .ifPresent(output -> {
                        if (Conditions.unwidened(output.value()) instanceof Column column) {
                            passed.add(filter.on(column));
                        }
                    });
        }
        return passed;
    }

    private static List<KeyFilter> those(List<KeyFilter> filters, Predicate<Column> test) {
        return filters.stream().filter(filter -> test.test(filter.column)).toList();
    }
}

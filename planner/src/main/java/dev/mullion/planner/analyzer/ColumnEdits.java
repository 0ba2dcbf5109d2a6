package dev.mullion.planner.analyzer;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.syntax.Relation;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Resolves a step that changes a few columns, and binds only those. A loop of such steps on wide rows shares projections.
 */
final class ColumnEdits {
    /** Narrower rows get the plan that a select list would. So does a stream, whose checkpoint describes its plan. */
    private static final int WIDE = 64;

    private ColumnEdits() {}

    static Resolved resolve(Relation.Edited edits, Environment environment) {
        Resolved input = Relations.resolveInput(edits.input().asInput(), environment);
        SelectBlock changes = new SelectBlock(edits.changes(), input, environment);
        if (changes.hasAggregates()) {
            return new SelectBlock(edits.asSelect(), input, environment).resolve(List.of());
        }
        Project changed = (Project) changes.resolve(List.of()).plan();
        ScopeEntries entries = edited(input.scope().entries().shown(), edits, changed.columns());
        Scope scope = new Scope(entries, environment);
        if (isWide(entries, environment)) {
            boolean needsNoPlan = environment.checkedInputs().isOutline() && changed.input() instanceof Inline;
            Plan shared = needsNoPlan ? new Inline(entries.columns(), List.of()) : withoutNewProjection(changed);
            if (shared != null) {
                return new Resolved(shared, scope);
            }
        }
        return new Resolved(new Project(changed.input(), edits.applyTo(kept(input), changed.outputs())), scope);
    }

    static boolean isWide(ScopeEntries entries, Environment environment) {
        return entries.size() >= WIDE && environment.mode() != RuntimeMode.STREAMING;
    }

    /** Wide rows with further columns, which {@code added} has selected from them. */
    static Resolved extend(Resolved input, Resolved added, Environment environment) {
        ScopeEntries entries = input.scope().entries().shown();
        for (Scope.Entry entry : added.scope().entries()) {
            entries = entries.with(entries.size(), entry);
        }
        Project changed = (Project) added.plan();
        Plan shared = withoutNewProjection(changed);
        return new Resolved(
                shared != null ? shared : new Project(changed.input(), Lists.concat(kept(input), changed.outputs())),
                new Scope(entries, environment));
    }

    private static List<Named<Expression>> kept(Resolved input) {
        return input.scope().columns().stream().map(Named::keep).toList();
    }

    private static ScopeEntries edited(ScopeEntries input, Relation.Edited edits, List<Column> changes) {
        List<Scope.Entry> fresh = changes.stream().map(Scope.Entry::of).toList();
        if (!edits.dropped().isEmpty()) {
            return ScopeEntries.of(edits.applyTo(input, fresh));
        }
        ScopeEntries entries = input;
        Iterator<Integer> replaced = edits.replaced().keySet().iterator();
        for (Scope.Entry entry : fresh) {
            entries = entries.with(replaced.hasNext() ? replaced.next() : entries.size(), entry);
        }
        return entries;
    }

    /** A plan with the columns of both the projection and its input, if that needs no further node. */
    private static @Nullable Plan withoutNewProjection(Project changed) {
        List<Named<Expression>> computed = changed.outputs().stream()
                .filter(output -> !output.column().equals(output.value()))
                .toList();
        if (computed.isEmpty()) {
            return changed.input();
        }

        return changed.input() instanceof Project below ? Projections.merged(below, computed) : null;
    }
}

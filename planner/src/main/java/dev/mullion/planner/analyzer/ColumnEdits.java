package dev.mullion.planner.analyzer;

import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.syntax.Relation;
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
        List<Scope.Entry> entries = edits.applyTo(
                input.scope().shown(),
                Scope.of(changed.columns(), List.of(), environment).entries());
        Scope scope = new Scope(entries, environment);
        if (entries.size() >= WIDE && environment.mode() != RuntimeMode.STREAMING) {
            Plan shared = withoutNewProjection(changed);
            if (shared != null) {
                return new Resolved(shared, scope);
            }
        }
        List<Named<Expression>> kept =
                input.scope().columns().stream().map(Named::keep).toList();
        return new Resolved(new Project(changed.input(), edits.applyTo(kept, changed.outputs())), scope);
    }

    /** A plan with the columns of both the projection and its input, if that needs no further node. */
    private static @Nullable Plan withoutNewProjection(Project changed) {
        List<Named<Expression>> computed = changed.outputs().stream()
                .filter(output -> !output.column().equals(output.value()))
                .toList();
        if (computed.isEmpty()) {
            return changed.input();
        }
        if (changed.input() instanceof Inline outline && outline.rows().isEmpty()) {
            return new Inline(Lists.concat(outline.columns(), Named.columns(computed)), List.of());
        }
        return changed.input() instanceof Project below ? Projections.merged(below, computed) : null;
    }
}

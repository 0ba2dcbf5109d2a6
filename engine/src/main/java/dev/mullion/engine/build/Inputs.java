package dev.mullion.engine.build;

import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.stream.StreamTraits;
import java.util.List;
import java.util.Set;

/** What the steps of one node need from the builder of the whole job. */
interface Inputs {
    /** The plan's rows, with at least those of its columns that are in {@code needed}, in any order. */
    Flow build(Plan plan, Set<Column> needed);

    /** The only input of a node, with the columns that the node reads and those that it must pass on. */
    default Flow input(Plan plan, Set<Column> passed) {
        return build(plan.inputs().getFirst(), Operands.reading(passed, plan.expressions()));
    }

    StreamTraits traits();

    /** The columns that a step must be given with the rows that it may drop as late, if its input has them. */
    List<Column> originals();

    /** Whether a node above the one being built may depend on the order of its rows and the watermark's steps. */
    boolean arrivalMatters();

    /** For the expressions that the builder adds itself. It has the job's settings. */
    BindContext context();
}

package dev.mullion.connect.plan;

import dev.mullion.DataFrame;
import dev.mullion.FrontEnd;
import dev.mullion.columns.error.MullionException;
import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.session.Step;
import dev.mullion.connect.value.Refusals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.connect.proto.Relation;

/** Builds the steps of one request's plan, or finds those that the session has built before. */
public final class Relations {
    final ClientSession client;
    private final long version;
    /** A relation that a plan holds twice must be one DataFrame, as it is in the client. */
    private final Map<Long, Step> built = new HashMap<>();
    /** The relations that subqueries name by their ids. */
    private final Map<Long, Relation> referenced = new HashMap<>();

    public Relations(ClientSession client) {
        this.client = client;
        version = client.steps().version();
    }

    public Step step(Relation relation) {
        Step step = relation.getCommon().hasPlanId()
                ? built.get(relation.getCommon().getPlanId())
                : null;
        // A foreachBatch function mixes its own DataFrames with those of the program, and the two number theirs alike.
        if (step == null || !step.relation().equals(relation)) {
            step = client.steps().find(relation);
        }
        if (step == null) {
            step = build(relation, List.of());
            client.steps().remember(step, version);
        }
        built.put(step.planId(), step);
        return step;
    }

    /** The step as a part of a subquery, which may read the columns of the steps {@code around} it. */
    Step step(Relation relation, List<Step> around) {
        if (around.isEmpty()) {
            return step(relation);
        }
        Step alone;
        try {
            alone = step(relation);
        } catch (MullionException error) {
            if (!error.condition().name().matches("UNRESOLVED_COLUMN.*|CANNOT_RESOLVE_DATAFRAME_COLUMN")) {
                throw error;
            }
            return build(relation, around);
        }
        List<DataFrame> outer = around.stream().map(Step::frame).toList();
        return alone.withFrame(
                FrontEnd.frame(client.session(), FrontEnd.query(alone.frame()).asInput(), outer));
    }

    private Step build(Relation relation, List<Step> around) {
        if (relation.hasWithRelations()) {
            relation.getWithRelations()
                    .getReferencesList()
                    .forEach(each -> referenced.put(each.getCommon().getPlanId(), each));
        }
        return new StepBuilder(this, relation, around).build();
    }

    Relation referenced(long planId) {
        Relation relation = referenced.get(planId);
        if (relation == null) {
            throw Refusals.INVALID_PLAN.error("The plan lacks its subquery %d.", planId);
        }
        return relation;
    }

    /** Reads expressions on the columns of a step. */
    public Expressions expressionsOn(Step input) {
        return new Expressions(this, List.of(input), List.of());
    }
}

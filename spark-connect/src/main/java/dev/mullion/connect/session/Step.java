package dev.mullion.connect.session;

import dev.mullion.DataFrame;
import dev.mullion.planner.syntax.Expr;
import java.util.List;
import org.apache.spark.connect.proto.Relation;

/**
 * A relation of a client's plan, and the DataFrame that was built for it.
 *
 * @param isAnswer whether it holds rows that were computed for one request, as those of {@code show} are
 * @param notes the metadata that this step and those below it have given to columns, the latest last
 * @param observations what {@code observe} asks of this step and of those below it
 */
public record Step(
        Relation relation,
        DataFrame frame,
        List<Step> inputs,
        boolean isAnswer,
        List<Note> notes,
        List<Observation> observations) {
    /** A column's metadata, as JSON. */
    public record Note(Expr.Name column, String metadata) {}

    /** A DataFrame of one row, whose values go to the client beside a result. */
    public record Observation(String name, long planId, DataFrame metrics) {}

    public long planId() {
        return relation.getCommon().getPlanId();
    }

    public Step withFrame(DataFrame other) {
        return new Step(relation, other, inputs, isAnswer, notes, observations);
    }
}

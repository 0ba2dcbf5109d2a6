package dev.mullion.planner.syntax;

import java.util.List;

/** A query that the analyzer has seen before, as a DataFrame's is. Only the analyzer can look inside. */
public interface Analyzed {
    /** A reference to each of its columns, which means that column also in the queries built on this one. */
    List<Expr.Name> references();

    /** This query as the input of another. */
    default Relation asInput() {
        return new Relation.Checked(this, null);
    }
}

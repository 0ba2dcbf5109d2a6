package dev.mullion.planner.syntax;

/** A query that the analyzer has seen before, as a DataFrame's is. Only the analyzer can look inside. */
public interface Analyzed {
    /** This query as the input of another. */
    default Relation asInput() {
        return new Relation.Checked(this, null);
    }
}

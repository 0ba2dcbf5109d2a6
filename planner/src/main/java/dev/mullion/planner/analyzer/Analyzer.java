package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.MullionException;
import dev.mullion.function.expression.BindContext;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Relation;
import java.util.List;

/**
 * Resolves the names and types of a query and gives its plan, in one pass from the leaves up. A query that is not
 * valid raises a {@link MullionException} that marks the place.
 */
public final class Analyzer {
    private final Catalog catalog;
    private final BindContext context;

    public Analyzer(Catalog catalog, BindContext context) {
        this.catalog = catalog;
        this.context = context;
    }

    /** The plan, whose columns are those of the result, under Spark's names for them. */
    public Plan analyze(Relation relation) {
        return Relations.resolve(relation, Environment.of(catalog, context)).output();
    }

    /** As {@link #analyze}, for a query that is to become the view {@code name} and so must not read that view. */
    public Plan analyzeView(List<String> name, Relation query) {
        Environment environment = Environment.of(catalog, context).insideView(name, context);
        return Relations.resolve(query, environment).output();
    }
}

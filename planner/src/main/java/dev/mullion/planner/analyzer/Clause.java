package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.GROUP_BY_AGGREGATE;
import static dev.mullion.planner.analyzer.AnalysisConditions.GROUP_BY_POS_AGGREGATE;
import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_AGGREGATE_FILTER;
import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_INLINE_TABLE;
import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_WHERE_CONDITION;
import static dev.mullion.planner.analyzer.AnalysisConditions.NESTED_AGGREGATE_FUNCTION;
import static dev.mullion.planner.analyzer.AnalysisConditions.UNSUPPORTED_EXPR_FOR_OPERATOR;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;

/** A place where an expression can stand, which decides what the expression may hold. */
enum Clause {
    SELECT("the select list"),
    WHERE("WHERE"),
    JOIN("a join's condition"),
    GROUP_BY("GROUP BY"),
    GROUP_BY_POSITION("GROUP BY"),
    HAVING("HAVING"),
    /** The ORDER BY of a query that does not group. */
    ORDER_BY("ORDER BY"),
    GROUPED_ORDER_BY("ORDER BY"),
    AGGREGATE_ARGUMENT("the arguments of an aggregate"),
    AGGREGATE_FILTER("FILTER"),
    /** The arguments, PARTITION BY and ORDER BY of an OVER call. */
    OVER("an OVER call"),
    TIME_WINDOW("the arguments of a time window"),
    VALUES("VALUES"),
    GENERATOR("the arguments of a generator"),
    TABLE_DEFINITION("a computed column or a watermark"),
    CONSTANT("a place that needs a constant");

    private final String description;

    Clause(String description) {
        this.description = description;
    }

    /** Whether, in a query that groups, expressions here are computed for each group rather than for each row. */
    boolean seesGroups() {
        return this == SELECT || this == HAVING || this == GROUPED_ORDER_BY || this == OVER;
    }

    boolean isInsideAggregate() {
        return this == AGGREGATE_ARGUMENT || this == AGGREGATE_FILTER;
    }

    void checkAggregate(String function) {
        if (seesGroups()) {
            return;
        }
        Condition condition = switch (this) {
            case WHERE -> INVALID_WHERE_CONDITION;
            case GROUP_BY -> GROUP_BY_AGGREGATE;
            case GROUP_BY_POSITION -> GROUP_BY_POS_AGGREGATE;
            case AGGREGATE_ARGUMENT -> NESTED_AGGREGATE_FUNCTION;
            case AGGREGATE_FILTER -> INVALID_AGGREGATE_FILTER.sub("CONTAINS_AGGREGATE");
            case VALUES -> INVALID_INLINE_TABLE.sub("CANNOT_EVALUATE_EXPRESSION_IN_INLINE_TABLE");
            default -> UNSUPPORTED_EXPR_FOR_OPERATOR;
        };
        MullionException error = condition.error("The aggregate %s cannot stand in %s.", function, description);
        throw this == WHERE ? error.hint("HAVING filters groups.") : error;
    }

    void checkOver() {
        if (this != SELECT && this != OVER) {
            throw UNSUPPORTED_EXPR_FOR_OPERATOR
                    .error("An OVER call cannot stand in %s.", description)
                    .hint("Compute it in the select list of a subquery, and use its column here.");
        }
    }

    void checkTimeWindow(String function) {
        if (this == JOIN || this == TIME_WINDOW || this == VALUES || this == TABLE_DEFINITION || this == CONSTANT) {
            throw UNSUPPORTED_EXPR_FOR_OPERATOR.error("%s cannot stand in %s.", function, description);
        }
    }

    void checkRowId(String function) {
        Condition refusal = switch (this) {
            case JOIN -> new Condition("INVALID_NON_DETERMINISTIC_EXPRESSIONS", "42K0E");
            case VALUES -> INVALID_INLINE_TABLE.sub("CANNOT_EVALUATE_EXPRESSION_IN_INLINE_TABLE");
            case CONSTANT -> AnalysisConditions.INVALID_LIMIT_LIKE_EXPRESSION.sub("IS_UNFOLDABLE");
            default -> null;
        };
        if (refusal != null) {
            throw refusal.error("%s differs from row to row, so it cannot stand in %s.", function, description)
                    .hint("Compute it in a select list.");
        }
    }

    void checkFileColumn(String name) {
        if (this == JOIN || this == VALUES || this == TABLE_DEFINITION || this == CONSTANT) {
            throw UNSUPPORTED_EXPR_FOR_OPERATOR
                    .error("%s cannot stand in %s.", name, description)
                    .hint("Compute it in a select list.");
        }
    }

    void checkOuterColumn() {
        if (this == TIME_WINDOW || this == VALUES || this == CONSTANT) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "A correlated subquery cannot use a column of the outer query in %s.", description);
        }
    }

    void checkSubquery() {
        if (this == TIME_WINDOW || this == VALUES || this == TABLE_DEFINITION || this == CONSTANT) {
            throw Condition.UNSUPPORTED_FEATURE.error("A subquery in %s is not supported.", description);
        }
    }
}

package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;

/** The conditions that the analyzer raises. */
final class AnalysisConditions {
    static final Condition AMBIGUOUS_LATERAL_COLUMN_ALIAS = new Condition("AMBIGUOUS_LATERAL_COLUMN_ALIAS", "42702");
    static final Condition AMBIGUOUS_REFERENCE = new Condition("AMBIGUOUS_REFERENCE", "42704");
    static final Condition CANNOT_PARSE_INTERVAL = new Condition("CANNOT_PARSE_INTERVAL", "22006");
    static final Condition CANNOT_RESOLVE_STAR_EXPAND = new Condition("CANNOT_RESOLVE_STAR_EXPAND", "42704");
    static final Condition CONNECTOR_NOT_FOUND = new Condition("CONNECTOR_NOT_FOUND", "42K02");
    static final Condition DISTINCT_WINDOW_FUNCTION_UNSUPPORTED =
            new Condition("DISTINCT_WINDOW_FUNCTION_UNSUPPORTED", "0A000");
    static final Condition DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT =
            new Condition("DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT", "4274K");
    static final Condition ENDLESS_TABLE_IN_BATCH_MODE = new Condition("ENDLESS_TABLE_IN_BATCH_MODE", "0A000");
    static final Condition EXCEPT_OVERLAPPING_COLUMNS = new Condition("EXCEPT_OVERLAPPING_COLUMNS", "42702");
    static final Condition GROUPING_COLUMN_MISMATCH = new Condition("GROUPING_COLUMN_MISMATCH", "42803");
    static final Condition GROUPING_ID_COLUMN_MISMATCH = new Condition("GROUPING_ID_COLUMN_MISMATCH", "42803");
    static final Condition GROUPING_SIZE_LIMIT_EXCEEDED = new Condition("GROUPING_SIZE_LIMIT_EXCEEDED", "54000");
    static final Condition GROUP_BY_AGGREGATE = new Condition("GROUP_BY_AGGREGATE", "42903");
    static final Condition GROUP_BY_POS_AGGREGATE = new Condition("GROUP_BY_POS_AGGREGATE", "42903");
    static final Condition GROUP_BY_POS_OUT_OF_RANGE = new Condition("GROUP_BY_POS_OUT_OF_RANGE", "42805");
    static final Condition INCOMPATIBLE_COLUMN_TYPE = new Condition("INCOMPATIBLE_COLUMN_TYPE", "42825");
    static final Condition INCOMPATIBLE_DATA_FOR_TABLE = new Condition("INCOMPATIBLE_DATA_FOR_TABLE", "KD000");
    static final Condition INSERT_COLUMN_ARITY_MISMATCH = new Condition("INSERT_COLUMN_ARITY_MISMATCH", "21S01");
    static final Condition INVALID_AGGREGATE_FILTER = new Condition("INVALID_AGGREGATE_FILTER", "42903");
    static final Condition INVALID_EXTRACT_FIELD_TYPE = new Condition("INVALID_EXTRACT_FIELD_TYPE", "42000");
    static final Condition INVALID_INLINE_TABLE = new Condition("INVALID_INLINE_TABLE", "42000");
    static final Condition INVALID_LIMIT_LIKE_EXPRESSION = new Condition("INVALID_LIMIT_LIKE_EXPRESSION", "42K0E");
    static final Condition INVALID_SUBQUERY_EXPRESSION = new Condition("INVALID_SUBQUERY_EXPRESSION", "42823");
    static final Condition INVALID_TABLE_DEFINITION = new Condition("INVALID_TABLE_DEFINITION", "42P16");
    static final Condition INVALID_TYPED_LITERAL = new Condition("INVALID_TYPED_LITERAL", "42604");
    static final Condition INVALID_USAGE_OF_STAR_OR_REGEX = new Condition("INVALID_USAGE_OF_STAR_OR_REGEX", "42000");
    static final Condition INVALID_WHERE_CONDITION = new Condition("INVALID_WHERE_CONDITION", "42903");
    static final Condition INVALID_WINDOW_SPEC_FOR_AGGREGATION_FUNC =
            new Condition("INVALID_WINDOW_SPEC_FOR_AGGREGATION_FUNC", "42601");
    static final Condition JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE =
            new Condition("JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE", "42K0E");
    static final Condition MISSING_AGGREGATION = new Condition("MISSING_AGGREGATION", "42803");
    static final Condition MISSING_GROUP_BY = new Condition("MISSING_GROUP_BY", "42803");
    static final Condition NAMED_PARAMETERS_NOT_SUPPORTED = new Condition("NAMED_PARAMETERS_NOT_SUPPORTED", "4274K");
    static final Condition NESTED_AGGREGATE_FUNCTION = new Condition("NESTED_AGGREGATE_FUNCTION", "42607");
    static final Condition NUM_COLUMNS_MISMATCH = new Condition("NUM_COLUMNS_MISMATCH", "42826");
    static final Condition ORDER_BY_POS_OUT_OF_RANGE = new Condition("ORDER_BY_POS_OUT_OF_RANGE", "42805");
    static final Condition RECURSIVE_VIEW = new Condition("RECURSIVE_VIEW", "42K0H");
    static final Condition REQUIRED_PARAMETER_NOT_FOUND = new Condition("REQUIRED_PARAMETER_NOT_FOUND", "4274K");
    static final Condition SCALAR_SUBQUERY_TOO_MANY_ROWS = new Condition("SCALAR_SUBQUERY_TOO_MANY_ROWS", "21000");
    static final Condition STAR_GROUP_BY_POS = new Condition("STAR_GROUP_BY_POS", "0A000");

    static final Condition UNRECOGNIZED_PARAMETER_NAME = new Condition("UNRECOGNIZED_PARAMETER_NAME", "4274K");
    static final Condition UNRESOLVABLE_TABLE_VALUED_FUNCTION =
            new Condition("UNRESOLVABLE_TABLE_VALUED_FUNCTION", "42883");
    static final Condition UNRESOLVED_ALL_IN_GROUP_BY = new Condition("UNRESOLVED_ALL_IN_GROUP_BY", "42803");
    static final Condition UNRESOLVED_COLUMN = new Condition("UNRESOLVED_COLUMN", "42703");
    static final Condition UNRESOLVED_USING_COLUMN_FOR_JOIN =
            new Condition("UNRESOLVED_USING_COLUMN_FOR_JOIN", "42703");
    static final Condition UNSUPPORTED_EXPR_FOR_OPERATOR = new Condition("UNSUPPORTED_EXPR_FOR_OPERATOR", "42K0E");
    static final Condition UNSUPPORTED_EXPR_FOR_WINDOW = new Condition("UNSUPPORTED_EXPR_FOR_WINDOW", "42P20");
    static final Condition UNSUPPORTED_INSERT = new Condition("UNSUPPORTED_INSERT", "42809");
    static final Condition UNSUPPORTED_GROUPING_EXPRESSION = new Condition("UNSUPPORTED_GROUPING_EXPRESSION", "42K0E");
    static final Condition WINDOW_FUNCTION_FRAME_NOT_ORDERED =
            new Condition("WINDOW_FUNCTION_FRAME_NOT_ORDERED", "42000");
    static final Condition WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE =
            new Condition("WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE", "42601");

    private AnalysisConditions() {}
}

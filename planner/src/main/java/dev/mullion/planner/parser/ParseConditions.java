package dev.mullion.planner.parser;

import dev.mullion.columns.error.Condition;

/** The conditions that the parser raises. */
final class ParseConditions {
    static final Condition DATATYPE_MISSING_SIZE = new Condition("DATATYPE_MISSING_SIZE", "42K01");
    static final Condition DUPLICATED_CTE_NAMES = new Condition("DUPLICATED_CTE_NAMES", "42602");
    static final Condition DUPLICATE_KEY = new Condition("DUPLICATE_KEY", "23505");
    static final Condition INCOMPATIBLE_JOIN_TYPES = new Condition("INCOMPATIBLE_JOIN_TYPES", "42613");
    static final Condition INCOMPLETE_TYPE_DEFINITION = new Condition("INCOMPLETE_TYPE_DEFINITION", "42K01");
    static final Condition INTERVAL_ARITHMETIC_OVERFLOW = new Condition("INTERVAL_ARITHMETIC_OVERFLOW", "22015");
    static final Condition INVALID_ESC = new Condition("INVALID_ESC", "42604");
    static final Condition INVALID_IDENTIFIER = new Condition("INVALID_IDENTIFIER", "42602");
    static final Condition INVALID_INTERVAL_FORMAT = new Condition("INVALID_INTERVAL_FORMAT", "22006");
    static final Condition INVALID_NUMERIC_LITERAL_RANGE = new Condition("INVALID_NUMERIC_LITERAL_RANGE", "22003");
    static final Condition INVALID_SET_SYNTAX = new Condition("INVALID_SET_SYNTAX", "42000");
    static final Condition INVALID_TYPED_LITERAL = new Condition("INVALID_TYPED_LITERAL", "42604");
    static final Condition MISSING_WINDOW_SPECIFICATION = new Condition("MISSING_WINDOW_SPECIFICATION", "42P20");
    static final Condition PARSE_EMPTY_STATEMENT = new Condition("PARSE_EMPTY_STATEMENT", "42617");
    static final Condition PARSE_SYNTAX_ERROR = new Condition("PARSE_SYNTAX_ERROR", "42601");
    static final Condition TRAILING_COMMA_IN_SELECT = new Condition("TRAILING_COMMA_IN_SELECT", "42601");
    static final Condition UNBOUND_SQL_PARAMETER = new Condition("UNBOUND_SQL_PARAMETER", "42P02");
    static final Condition UNCLOSED_BRACKETED_COMMENT = new Condition("UNCLOSED_BRACKETED_COMMENT", "42601");
    static final Condition UNSUPPORTED_TYPED_LITERAL = new Condition("UNSUPPORTED_TYPED_LITERAL", "0A000");

    private ParseConditions() {}
}

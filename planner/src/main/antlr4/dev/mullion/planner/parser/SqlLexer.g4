lexer grammar SqlLexer;

// Keywords have no rules of their own: Tokens retypes a WORD by looking it up, which keeps the lexer's automaton small
// and a cold start short. UNIT stands for every interval unit. UNIT stays last, because it ends the range of keywords.
tokens {
    ALL, AND, ANTI, ARRAY, AS, ASC, BETWEEN, BOTH, BY, CASE, CODEGEN, COMMENT, COST, CREATE, CROSS, CURRENT, DESC, DESCRIBE, DISTINCT,
    DIV, DROP, ELSE, END, ESCAPE, EXCEPT, EXISTS, EXPLAIN, EXTENDED, FALSE, FILTER, FIRST, FOLLOWING, FOR, FORMATTED,
    FROM, FULL, GLOBAL, GROUP, HAVING, IF, IGNORE, ILIKE, IN, INNER, INTERSECT, INTERVAL, IS, JOIN, LAST, LEADING, LEFT,
    LIKE, LIMIT, LOCAL, MAP, MINUS, NATURAL, NOT, NULL, NULLS, OFFSET, ON, OPTIONS, OR, ORDER, OUTER, OVER, PARTITION,
    PLACING, POSITION, PRECEDING, QUERY, RANGE, REGEXP, REPLACE, RESET, RESPECT, RIGHT, RLIKE, ROW, ROWS, SELECT, SEMI,
    SET, STRUCT, TABLE, TEMP, TEMPORARY, THEN, TIME, TO, TRAILING, TRIM, TRUE, UNBOUNDED, UNION, UNKNOWN, USING, VALUES,
    VIEW, WHEN, WHERE, WINDOW, WITH, WITHOUT, ZONE, CUBE, GROUPING, ROLLUP, SETS,
    FUNCTION, FUNCTIONS, SYSTEM, USER, BUCKET, OF, OUT, PERCENT, REPEATABLE, TABLESAMPLE, WITHIN,
    BEGIN, CONSTRAINT, ENFORCED, EXECUTE, INSERT, INTO, OVERWRITE, DIRECTORY, NAME, KEY, PRIMARY, SHOW, STATEMENT, TABLES, WATERMARK,
    AGGREGATE, CLUSTER, DISTRIBUTE, EXCLUDE, EXTEND, INCLUDE, LATERAL, LEVEL, MAX, PIVOT, RECURSION, RECURSIVE, SORT, UNPIVOT, UNIT
}

OPEN : '(';
CLOSE : ')';
OPEN_BRACKET : '[';
CLOSE_BRACKET : ']';
COMMA : ',';
DOT : '.';
COLON : ':';
DOUBLE_COLON : '::';
SEMICOLON : ';';
QUESTION : '?';
PLUS : '+';
DASH : '-';
STAR : '*';
SLASH : '/';
PERCENT : '%';
TILDE : '~';
AMPERSAND : '&';
CARET : '^';
BAR : '|';
DOUBLE_BAR : '||';
BANG : '!';
EQUAL : '=';
LESS : '<';
GREATER : '>';
DIAMOND : '<>';
COMPARISON : '==' | '!=' | '<=' | '>=' | '<=>' | '!<' | '!>';
ARROW : '->';
PIPE : '|>';
FAT_ARROW : '=>';

STRING
    : '\'' (~['\\] | '\\' . | '\'\'')* '\''
    | '"' (~["\\] | '\\' . | '""')* '"'
    | [rR] '\'' ~'\''* '\''
    | [rR] '"' ~'"'* '"'
    ;
NUMBER : DIGITS [yYsSlL] | (DIGITS ('.' [0-9]*)? | '.' DIGITS) ([eE] [+-]? DIGITS)? ([dDfF] | [bB] [dD])?;
WORD : [a-zA-Z0-9_]+;
QUOTED : '`' (~'`' | '``')* '`';
fragment DIGITS : [0-9]+;

SPACE : [\p{White_Space}\uFEFF]+ -> skip;
LINE_COMMENT : '--' ~[\r\n]* -> skip;
HINT_START : '/*+';
HINT_END : '*/';
COMMENT_START : '/*' -> pushMode(IN_COMMENT), channel(HIDDEN);
STRAY : .;

mode IN_COMMENT;
INNER_COMMENT_START : '/*' -> pushMode(IN_COMMENT), skip;
COMMENT_END : '*/' -> popMode, skip;
COMMENT_TEXT : (~[*/]+ | .) -> skip;

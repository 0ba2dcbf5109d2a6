// Every keyword but NOT is also a name. Where that makes two readings possible the earlier alternative wins, and an
// alias without AS is taken last (`??`). Calls with words between their arguments, such as CAST and EXTRACT, share the
// rule of ordinary calls, so that no decision has to look past a whole argument.
parser grammar SqlGrammar;

options { tokenVocab = SqlLexer; }

import CatalogGrammar;

wholeStatement : statement ';'* EOF;
wholeExpression : selectItem EOF;
wholeType : type EOF;
wholeName : dottedName EOF;
wholeSchema : fields EOF;

statement
    : query                                                                                 # queryStatement
    | CREATE (OR REPLACE)? GLOBAL? (TEMP | TEMPORARY) VIEW dottedName
      (names? (COMMENT STRING)? AS query | ('(' fields ')')? USING format=dottedName optionList?)  # createView
    | DROP VIEW (IF EXISTS)? dottedName                                                     # dropView
    | CREATE (TEMP | TEMPORARY)? TABLE (IF NOT EXISTS)? dottedName '(' tableElement (',' tableElement)* ')'
      comment? WITH '(' option (',' option)* ')'                                            # createTable
    | DROP (TEMP | TEMPORARY)? TABLE (IF EXISTS)? dottedName PURGE?                         # dropTable
    | inserts                                                                               # insertStatement
    | EXPLAIN explainMode=(EXTENDED | FORMATTED | CODEGEN | COST | ANALYZE)? (query | inserts)        # explain
    | SHOW kind=(ALL | SYSTEM | USER)? FUNCTIONS ((FROM | IN) database=dottedName)?
      (LIKE? (STRING | pattern=dottedName))?                                                # showFunctions
    | (DESC | DESCRIBE) FUNCTION EXTENDED? (dottedName | symbol=~';')                       # describeFunction
    | (DESC | DESCRIBE) QUERY? query                                                        # describe
    | SET TIME ZONE (STRING | LOCAL | interval)                                             # setTimeZone
    | SET CATALOG (name | STRING)                                                           # setCatalog
    | (SET | RESET) (words+=~';')*                                                          # setting
    | command                                                                               # catalogStatement
    ;

optionList : OPTIONS '(' option (',' option)* ')';
option : (quotedKey=STRING | dottedName) '='? content=(STRING | NUMBER | TRUE | FALSE);

// Declared tables

tableElement
    : WATERMARK name? FOR time=name AS expression                                           # watermark
    | key names (NOT ENFORCED)?                                                             # tableKey
    | name AS expression comment?                                                           # computedColumn
    | name type (notNull=NOT? NULL)? (metadata | key (NOT ENFORCED)?)? comment?             # storedColumn
    ;
metadata : METADATA (FROM STRING)? VIRTUAL?;
key : (CONSTRAINT name)? PRIMARY KEY;
comment : COMMENT STRING;

inserts
    : insert
    | (EXECUTE? STATEMENT SET BEGIN | BEGIN STATEMENT SET ';') (insert ';')+ END
    | (WITH namedQuery (',' namedQuery)*)? from sharingInsert+
    ;
insert : (WITH namedQuery (',' namedQuery)*)? insertTarget query;
sharingInsert : insertTarget select organization;
insertTarget
    : INSERT OVERWRITE LOCAL? DIRECTORY path=STRING? (USING dottedName optionList? | rowFormat? storedAs?)
    | INSERT (INTO | OVERWRITE) TABLE?? dottedName (partitionSpec ifNotExists?)? (BY NAME | names)?
    ;
partitionValue : name ('=' expression)?;

// Queries

query
    : (WITH RECURSIVE?? namedQuery (',' namedQuery)*)? intersection (unionOperator intersection)* pipe* organization
    ;
namedQuery : name names? (MAX RECURSION LEVEL levels=NUMBER)? AS? '(' query ')';
organization : (arrangement+ windows?)? (LIMIT limit=expression)? (OFFSET offset=expression)?;
arrangement : orderBy | (CLUSTER | DISTRIBUTE) BY expressions;
unionOperator : kind=(UNION | EXCEPT | MINUS) quantifier?;
intersection : queryTerm (intersectOperator queryTerm)*;
intersectOperator : INTERSECT quantifier?;
quantifier : ALL | DISTINCT;
queryTerm : select | from select? | values | TABLE dottedName | '(' query ')';

pipe
    : '|>' projection windows?                                              # pipeSelect
    | '|>' EXTEND selectItems                                               # pipeExtend
    | '|>' SET name '=' expression (',' name '=' expression)*               # pipeSet
    | '|>' DROP name (',' name)*                                            # pipeDrop
    | '|>' AS name                                                          # pipeAs
    | '|>' WHERE expression                                                 # pipeWhere
    | '|>' AGGREGATE aggregates=selectItems?? (GROUP BY keys=selectItems)?  # pipeAggregate
    | '|>' (unionOperator | intersectOperator) queryTerm                    # pipeCombine
    | '|>' extension                                                        # pipeExtension
    | '|>' sample                                                           # pipeSample
    | '|>' organization                                                     # pipeOrganize
    ;

select
    : projection from? lateralView*
      (WHERE where=expression)?
      (GROUP BY groupBy)?
      (HAVING having=expression)?
      windows?
    ;
projection : SELECT (HINT_START hint (','? hint)* HINT_END)* quantifier? selectItems;
hint : name ('(' expressions? ')')?;
// ROLLUP (a, b) and CUBE (a, b) are read as calls.
groupBy : groupingKey (',' groupingKey)* (WITH (ROLLUP | CUBE) | groupingSets)?;
groupingKey : groupingSets | expression;
groupingSets : GROUPING SETS '(' groupingSet (',' groupingSet)* ')';
groupingSet : '(' ')' | groupingKey;
selectItems : selectItem (',' selectItem)*;
selectItem : expression (AS names | AS? name)??;
values : VALUES expression (',' expression)* tableAlias??;
orderBy : (ORDER | SORT) BY sortKey (',' sortKey)*;
sortKey : expression (ASC | DESC)? (NULLS (FIRST | LAST))?;

from : FROM joined (',' joined)* lateralView*;
joined : source extension*;
extension : join | pivot | unpivot;
join : NATURAL? joinKind? JOIN source (ON expression | USING names)?;
joinKind : INNER | CROSS | (LEFT | RIGHT | FULL) OUTER? | LEFT? (SEMI | ANTI);
source
    : values
    | LATERAL? ('(' query ')' | '(' joined ')' | STRING | TABLE '(' dottedName tableArguments ')'
      | dottedName (tableArguments | FOR SYSTEM_TIME AS OF asOf=value)?) sample? tableAlias??
    ;
sample
    : TABLESAMPLE '(' (negative='-'? amount=NUMBER PERCENT | BUCKET amount=NUMBER OUT OF total=NUMBER | expression ROWS) ')'
      (REPEATABLE '(' seed=NUMBER ')')?
    ;
tableArguments : '(' (tableArgument (',' tableArgument)*)? ')';
tableArgument
    : (name '=>')? TABLE? expression (PARTITION BY value | WITH SINGLE PARTITION)?
      (ORDER BY ('(' sortKey (',' sortKey)* ')' | sortKey))?
    ;
tableAlias : AS? name names?;

lateralView : LATERAL VIEW OUTER? primary name (AS? name (',' name)*)??;
pivot : PIVOT '(' aggregates=selectItems FOR columns IN '(' wanted=selectItems ')' ')';
unpivot
    : UNPIVOT ((INCLUDE | EXCLUDE) NULLS)?
      '(' (valueName=name | names) FOR label=name IN '(' unpivotGroup (',' unpivotGroup)* ')' ')' (AS? alias=name)??
    ;
unpivotGroup : columns (AS? name)?;
columns : dottedName | '(' dottedName (',' dottedName)* ')';

windows : WINDOW namedWindow (',' namedWindow)*;
namedWindow : name AS window;
window : name | '(' name ')' | '(' ((PARTITION | DISTRIBUTE | CLUSTER) BY expressions)? orderBy? frame? ')';
frame : (ROWS | RANGE) (BETWEEN frameBound AND frameBound | frameBound);
frameBound : CURRENT ROW | (UNBOUNDED | expression) (PRECEDING | FOLLOWING);

// Expressions. AND and OR are lists, so that thousands of terms make no deep tree.

expressions : expression (',' expression)*;
expression : conjunction (OR conjunction)*;
conjunction : condition (AND condition)*;
condition : (NOT | '!') condition | value predicate?;
predicate
    : NOT? BETWEEN value AND value                                      # between
    | NOT? IN '(' (query | expressions) ')'                             # in
    | NOT? operator=(LIKE | ILIKE | RLIKE | REGEXP) value (ESCAPE STRING)?  # like
    | IS NOT? (truth=(NULL | TRUE | FALSE | UNKNOWN) | DISTINCT FROM value)  # is
    ;

value
    : primary suffix*
    | prefix=('-' | '+' | '~') value
    | value operator=('*' | '/' | '%' | DIV) value
    | value operator=('+' | '-' | '||') value
    | value shift value
    | value operator='&' value
    | value operator='^' value
    | value operator='|' value
    | value operator=('=' | '<' | '>' | '<>' | COMPARISON) value
    ;
// Not one token, because `>>` also closes two nested types.
shift : '<' '<' | '>' '>' '>'?;
suffix : '.' (name | star) | '[' value ']' | '::' type | ':' (name | '[' subscript=(NUMBER | STRING) ']');
star : '*' (EXCEPT '(' dottedName (',' dottedName)* ')')?;

primary
    : NUMBER                                                            # number
    | STRING+                                                           # string
    | interval                                                          # intervalLiteral
    | kind=(WORD | TIME) STRING                                         # typedLiteral
    | star                                                              # allColumns
    | ('?' | ':' name)                                                  # parameter
    | CASE operand=expression?? branch+ (ELSE otherwise=expression)? END  # case
    | EXISTS? '(' query ')'                                             # subquery
    | '(' selectItem (',' selectItem)* ')'                              # parenthesized
    | POSITION '(' value IN value ')'                                   # positionIn
    | TRIM '(' side=(BOTH | LEADING | TRAILING)? characters=value? FROM text=value ')'  # trimFrom
    | (database=word '.')? name '(' (quantifier? argument (',' argument)* clause* nulls?)? ')'
      (WITHIN GROUP '(' orderBy ')')?
      (FILTER '(' WHERE filter=expression ')')? nulls? (OVER window)? names?  # call
    | name                                                              # column
    ;
branch : WHEN expression THEN expression;
// What follows AS is a type in a cast, and a field's name in struct().
argument : (name | names) ARROW expression | name '=>' expression | expression (AS type)?;
clause : keyword=(PLACING | FROM | FOR | TO) value;
nulls : (IGNORE | RESPECT) NULLS;

interval : INTERVAL (intervalPart TO to=UNIT digits? | intervalPart+ | STRING);
intervalPart : sign=('+' | '-')? amount=(NUMBER | STRING) unit=UNIT digits?;
// Flink needs DAY(3) to allow a hundred days. Any amount is allowed here, so the digits change nothing.
digits : '(' NUMBER (',' NUMBER)? ')';

// Types and names

type
    : ARRAY '<' type '>'                                                # arrayType
    | MAP '<' type ',' type '>'                                         # mapType
    | STRUCT ('<' fields? '>' | '<>')                                   # structType
    | INTERVAL (UNIT (TO UNIT)?)?                                       # intervalType
    | word ('(' NUMBER (',' NUMBER)? ')')? ((WITH LOCAL | WITHOUT) TIME ZONE)?  # namedType
    ;
fields : field (',' field)*;
field : name ':'? type (NOT NULL)? (COMMENT STRING)?;

names : '(' name (',' name)* ')';
dottedName : name ('.' name)*;
name : word | ARRAY | MAP | STRUCT;
// Tokens keeps those three as keywords only before `<`. There they must open a type, or `x::array<...` could also be
// the start of a comparison.
word
    : ~(ARRAY | MAP | STRUCT
        | NOT | STRING | NUMBER | STRAY | ARROW | PIPE | '=>' | COMPARISON | '(' | ')' | '[' | ']' | ',' | '.' | ':' | '::' | ';' | '?'
        | '+' | '-' | '*' | '/' | '%' | '~' | '&' | '^' | '|' | '||' | '!' | '=' | '<' | '>' | '<>' | HINT_START | HINT_END)
    ;

// The statements about databases, stored tables, views, functions and caches. SqlGrammar imports it.
parser grammar CatalogGrammar;

command : databaseCommand | definitionCommand | dataCommand | inquiryCommand;

databaseCommand
    : CREATE databaseWord ifNotExists? dottedName
      (comment | location | WITH (DBPROPERTIES | PROPERTIES) properties)*                   # createDatabase
    | DROP databaseWord ifExists? dottedName (RESTRICT | CASCADE)?                          # dropDatabase
    | USE databaseWord? dottedName                                                          # useDatabase
    | SHOW (DATABASES | SCHEMAS | NAMESPACES) likePattern?                                  # showDatabases
    | SHOW CURRENT databaseWord                                                             # showCurrentDatabase
    | SHOW CATALOGS likePattern?                                                            # showCatalogs
    | (DESC | DESCRIBE) databaseWord EXTENDED? dottedName                                   # describeDatabase
    ;

definitionCommand
    : (CREATE (OR REPLACE)? EXTERNAL? | REPLACE) TABLE ifNotExists? dottedName
      (LIKE model=dottedName | '(' columnDefinitions ')')? tableClause* (AS? query)?        # createStoredTable
    | CREATE (OR REPLACE)? VIEW ifNotExists? dottedName ('(' viewColumn (',' viewColumn)* ')')?
      (comment | TBLPROPERTIES properties | WITH SCHEMA COMPENSATION)* AS query             # createStoredView
    | ALTER (TABLE | VIEW) dottedName alteration                                            # alter
    | CREATE (OR REPLACE)? (TEMP | TEMPORARY)? FUNCTION ifNotExists? dottedName AS className=STRING
      (USING JAR jars+=STRING (',' JAR jars+=STRING)*)?                                     # createFunction
    | DROP (TEMP | TEMPORARY)? FUNCTION ifExists? dottedName                                # dropFunction
    ;
alteration
    : RENAME TO dottedName                                                                  # rename
    | ADD (COLUMN | COLUMNS) ('(' columnDefinitions ')' | columnDefinitions)                # addColumns
    | SET TBLPROPERTIES properties                                                          # setProperties
    | UNSET TBLPROPERTIES ifExists? '(' propertyKey (',' propertyKey)* ')'                  # unsetProperties
    | ADD ifNotExists? newPartition+                                                        # addPartitions
    | DROP ifExists? partitionSpec (',' partitionSpec)* PURGE?                              # dropPartitions
    | RECOVER PARTITIONS                                                                    # recoverPartitions
    | AS? query                                                                             # redefineView
    ;

dataCommand
    : LOAD DATA LOCAL? INPATH STRING OVERWRITE? INTO TABLE dottedName partitionSpec?        # loadData
    | TRUNCATE TABLE dottedName partitionSpec?                                              # truncate
    | MSCK? REPAIR TABLE dottedName ((ADD | DROP | SYNC) PARTITIONS)?                       # repair
    | REFRESH (STRING | TABLE? dottedName)                                                  # refresh
    | ANALYZE TABLE dottedName COMPUTE STATISTICS NOSCAN?                                   # analyzeTable
    | CACHE LAZY? TABLE dottedName optionList? (AS? query)?                                 # cache
    | UNCACHE TABLE ifExists? dottedName                                                    # uncache
    | CLEAR CACHE                                                                           # clearCache
    ;

inquiryCommand
    : SHOW (TABLES | VIEWS) ((FROM | IN) dottedName)? likePattern?                          # showTables
    | SHOW COLUMNS (FROM | IN) dottedName ((FROM | IN) name)?                               # showColumns
    | SHOW PARTITIONS dottedName partitionSpec?                                             # showPartitions
    | SHOW TBLPROPERTIES dottedName ('(' propertyKey ')')?                                  # showProperties
    | SHOW CREATE TABLE dottedName                                                          # showCreateTable
    | (DESC | DESCRIBE) TABLE? (EXTENDED | FORMATTED)? dottedName name?                     # describeTable
    ;

columnDefinitions : columnDefinition (',' columnDefinition)*;
columnDefinition : name type columnOption*;
columnOption : NOT NULL | DEFAULT expression | comment;
viewColumn : name comment?;
tableClause
    : USING dottedName
    | optionList
    | PARTITIONED BY '(' partitionColumn (',' partitionColumn)* ')'
    | ROW FORMAT (DELIMITED delimiter* | SERDE STRING (WITH SERDEPROPERTIES properties)?)
    | STORED AS name
    | location
    | comment
    | TBLPROPERTIES properties
    ;
partitionColumn : columnDefinition | name;
delimiter
    : kind=(FIELDS | LINES | COLLECTION) ITEMS? TERMINATED BY STRING
    | word kind=KEYS TERMINATED BY STRING
    | kind=ESCAPED BY STRING
    | kind=NULL DEFINED AS STRING
    ;
newPartition : partitionSpec location?;
partitionSpec : PARTITION '(' partitionValue (',' partitionValue)* ')';
properties : '(' option (',' option)* ')';
propertyKey : STRING | dottedName;
location : LOCATION STRING;
likePattern : LIKE? STRING;
databaseWord : DATABASE | SCHEMA | NAMESPACE;
ifExists : IF EXISTS;
ifNotExists : IF NOT EXISTS;

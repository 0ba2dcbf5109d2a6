// The statements about databases, stored tables, views, functions and caches. SqlGrammar imports it.
parser grammar CatalogGrammar;

command : databaseCommand | definitionCommand | dataCommand | inquiryCommand;

databaseCommand
    : CREATE databaseWord ifNotExists? dottedName
      (comment | location | WITH (DBPROPERTIES | PROPERTIES) properties)*                   # createDatabase
    | DROP databaseWord ifExists? dottedName (RESTRICT | CASCADE)?                          # dropDatabase
    | ALTER databaseWord dottedName
      ( SET (DBPROPERTIES | PROPERTIES) properties
      | UNSET (DBPROPERTIES | PROPERTIES) propertyKeys
      )                                                                                     # alterDatabase
    | COMMENT ON databaseWord dottedName IS (STRING | NULL)                                 # commentOnDatabase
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
    | COMMENT ON TABLE dottedName IS (STRING | NULL)                                        # commentOnTable
    | CREATE (OR REPLACE)? (TEMP | TEMPORARY)? FUNCTION ifNotExists? dottedName AS className=STRING
      (USING JAR jars+=STRING (',' JAR jars+=STRING)*)?                                     # createFunction
    | DROP (TEMP | TEMPORARY)? FUNCTION ifExists? dottedName                                # dropFunction
    ;
alteration
    : RENAME TO dottedName                                                                  # rename
    | ADD (COLUMN | COLUMNS) ('(' columnDefinitions ')' | columnDefinitions)                # addColumns
    | SET TBLPROPERTIES properties                                                          # setProperties
    | UNSET TBLPROPERTIES ifExists? propertyKeys                                            # unsetProperties
    | (ALTER | CHANGE) COLUMN? columnChange (',' columnChange)*                             # alterColumns
    | CHANGE COLUMN? name columnDefinition                                                  # redefineColumn
    | SET SERDEPROPERTIES properties                                                        # setOptions
    | SET location                                                                          # setLocation
    | partitionSpec RENAME TO partitionSpec                                                 # renamePartition
    | ADD ifNotExists? newPartition+                                                        # addPartitions
    | DROP ifExists? partitionSpec (',' partitionSpec)* PURGE?                              # dropPartitions
    | RECOVER PARTITIONS                                                                    # recoverPartitions
    | AS? query                                                                             # redefineView
    ;

columnChange : name (comment | SET DEFAULT expression | DROP DEFAULT | TYPE type);

dataCommand
    : LOAD DATA LOCAL? INPATH STRING OVERWRITE? INTO TABLE dottedName partitionSpec?        # loadData
    | TRUNCATE TABLE dottedName partitionSpec?                                              # truncate
    | MSCK? REPAIR TABLE dottedName ((ADD | DROP | SYNC) PARTITIONS)?                       # repair
    | REFRESH (STRING | TABLE? dottedName)                                                  # refresh
    | ANALYZE TABLE dottedName partitionSpec? COMPUTE STATISTICS
      (NOSCAN | FOR ALL COLUMNS | FOR COLUMNS name (',' name)*)?                            # analyzeTable
    | ANALYZE TABLES ((FROM | IN) dottedName)? COMPUTE STATISTICS NOSCAN?                   # analyzeTables
    | CACHE LAZY? TABLE dottedName optionList? (AS? query)?                                 # cache
    | UNCACHE TABLE ifExists? dottedName                                                    # uncache
    | CLEAR CACHE                                                                           # clearCache
    ;

inquiryCommand
    : SHOW (TABLES | VIEWS) ((FROM | IN) dottedName)? likePattern?                          # showTables
    | SHOW TABLE EXTENDED ((FROM | IN) dottedName)? likePattern                             # showTableDetails
    | SHOW COLUMNS (FROM | IN) dottedName ((FROM | IN) name)?                               # showColumns
    | SHOW PARTITIONS dottedName partitionSpec?                                             # showPartitions
    | SHOW TBLPROPERTIES dottedName ('(' propertyKey ')')?                                  # showProperties
    | SHOW CREATE TABLE dottedName                                                          # showCreateTable
    | (DESC | DESCRIBE) TABLE? (EXTENDED | FORMATTED)? dottedName (partitionSpec | name)?   # describeTable
    ;

columnDefinitions : columnDefinition (',' columnDefinition)*;
columnDefinition : name type columnOption*;
columnOption : NOT NULL | DEFAULT expression | comment;
viewColumn : name comment?;
tableClause
    : USING dottedName
    | optionList
    | PARTITIONED BY '(' partitionColumn (',' partitionColumn)* ')'
    | rowFormat
    | storedAs
    | location
    | comment
    | TBLPROPERTIES properties
    ;
partitionColumn : columnDefinition | name;
rowFormat : ROW FORMAT (DELIMITED delimiter* | SERDE STRING (WITH SERDEPROPERTIES properties)?);
storedAs : STORED AS (INPUTFORMAT STRING OUTPUTFORMAT STRING | name);
delimiter
    : kind=(FIELDS | LINES | COLLECTION) ITEMS? TERMINATED BY STRING
    | word kind=KEYS TERMINATED BY STRING
    | kind=ESCAPED BY STRING
    | kind=NULL DEFINED AS STRING
    ;
newPartition : partitionSpec location?;
partitionSpec : PARTITION '(' partitionValue (',' partitionValue)* ')';
properties : '(' option (',' option)* ')';
propertyKeys : '(' propertyKey (',' propertyKey)* ')';
propertyKey : STRING | dottedName;
location : LOCATION STRING;
likePattern : LIKE? STRING;
databaseWord : DATABASE | SCHEMA | NAMESPACE;
ifExists : IF EXISTS;
ifNotExists : IF NOT EXISTS;

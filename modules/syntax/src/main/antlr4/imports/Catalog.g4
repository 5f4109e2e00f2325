// The commands on databases, tables and views.
parser grammar Catalog;

catalogStatement: databaseStatement | tableStatement | viewStatement | inspection | insert;

databaseStatement
    : USE database? multipartName                                                 # use
    | SET CATALOG (name | string)                                                 # setCatalog
    | CREATE database ifNotExists? multipartName databaseClause*                  # createDatabase
    | ALTER database multipartName databaseChange                                 # alterDatabase
    | DROP database ifExists? multipartName (RESTRICT | CASCADE)?                 # dropDatabase
    | COMMENT ON database multipartName IS (string | NULL)                        # commentOnDatabase
    ;

database: DATABASE | SCHEMA | NAMESPACE;
databaseClause: comment | location | defaultCollation | WITH (DBPROPERTIES | PROPERTIES) optionList;

databaseChange
    : SET (DBPROPERTIES | PROPERTIES) set=optionList
    | UNSET (DBPROPERTIES | PROPERTIES) unset=optionList
    | SET location
    | defaultCollation
    ;

tableStatement
    : CREATE TABLE ifNotExists? multipartName LIKE multipartName tableClause*     # createTableLike
    | (CREATE (OR REPLACE | temporary | EXTERNAL)? | REPLACE) TABLE ifNotExists? multipartName
      ('(' columns ')')? tableClause* (AS? query)?                                # createTable
    | ALTER kind=(TABLE | VIEW) multipartName alteration                          # alter
    | COMMENT ON TABLE multipartName IS (string | NULL)                           # commentOnTable
    | MSCK? REPAIR TABLE multipartName (how=(ADD | DROP | SYNC) PARTITIONS)?      # repair
    | DROP kind=(TABLE | VIEW) ifExists? multipartName PURGE?                     # drop
    | TRUNCATE TABLE multipartName partition?                                     # truncate
    | REFRESH (TABLE multipartName | string | multipartName)                      # refresh
    | ANALYZE TABLE multipartName partition? COMPUTE STATISTICS analysisScope?    # analyzeTable
    | ANALYZE TABLES inDatabase? COMPUTE STATISTICS NOSCAN?                       # analyzeTables
    ;

analysisScope: NOSCAN | FOR ALL COLUMNS | FOR COLUMNS name (',' name)*;

columns: tableColumn (',' tableColumn)*;
tableColumn: multipartName ':'? type columnOption*;

columnOption
    : NOT NULL
    | comment
    | DEFAULT fallback=expression
    | FIRST
    | AFTER name
    | GENERATED ALWAYS AS '(' generation=expression ')'
    | GENERATED (ALWAYS | BY DEFAULT) AS name {refuse("identity columns");}
    | (PRIMARY | UNIQUE | CHECK | CONSTRAINT | REFERENCES) {refuse("table constraints");}
    ;

tableClause
    : USING provider=multipartName
    | OPTIONS optionList
    | PARTITIONED BY '(' partitionColumn (',' partitionColumn)* ')'
    | CLUSTER BY columnPaths
    | CLUSTERED BY nameList (SORTED BY '(' name ASC? (',' name ASC?)* ')')? INTO buckets=INTEGER_LITERAL BUCKETS
    | TBLPROPERTIES optionList
    | location
    | comment
    | defaultCollation
    | hiveFormat
    ;

partitionColumn: name (type comment? | {refuse("partition transforms");} skipped)?;
hiveFormat: (ROW FORMAT | STORED (AS | BY) | SKEWED BY) {refuse("Hive formats (ROW FORMAT, STORED AS, SKEWED BY)");};

alteration
    : RENAME TO multipartName                                                     # rename
    | SET TBLPROPERTIES optionList                                                   # setProperties
    | UNSET TBLPROPERTIES ifExists? optionList                                       # unsetProperties
    | SET SERDEPROPERTIES optionList                                                 # setOptions
    | partition? SET location                                                     # setLocation
    | ADD ifNotExists? (locatedPartition)+                                        # addPartitions
    | DROP ifExists? partition (',' partition)* PURGE?                            # dropPartitions
    | partition RENAME TO partition                                               # renamePartition
    | RECOVER PARTITIONS                                                          # recoverPartitions
    | ADD (COLUMN | COLUMNS) (columns | '(' columns ')')                          # addColumns
    | (ALTER | CHANGE) COLUMN? columnChange (',' columnChange)*                   # changeColumns
    | CHANGE COLUMN? multipartName tableColumn                                         # restateColumn
    | RENAME COLUMN multipartName TO name                                         # renameColumn
    | DROP (COLUMN | COLUMNS) ifExists? ('(' multipartName (',' multipartName)* ')' | multipartName (',' multipartName)*)
                                                                                  # dropColumns
    | REPLACE COLUMNS '(' columns ')'                                             # replaceColumns
    | CLUSTER BY (columnPaths | NONE)                                             # setClustering
    | defaultCollation                                                            # setCollation
    | schemaBinding                                                               # setBinding
    | AS? query                                                                   # setQuery
    | ADD CONSTRAINT name CHECK '(' expression ')'                                # addConstraint
    | DROP CONSTRAINT ifExists? name                                              # dropConstraint
    | (ADD CONSTRAINT name (PRIMARY | UNIQUE | FOREIGN) {refuse("key constraints");} | SET SERDE {refuse("Hive formats (SET SERDE)");})
                                                                                  # refusedAlteration
    ;

columnChange
    : multipartName (TYPE type | comment | SET DEFAULT expression | DROP DEFAULT | (SET | DROP) NOT NULL | FIRST | AFTER name)
    ;

partition: PARTITION '(' partitionValue (',' partitionValue)* ')';
partitionValue: name ('=' literal)?;
locatedPartition: partition location?;

viewStatement
    : CREATE (OR REPLACE)? (GLOBAL? temporary)? VIEW ifNotExists? multipartName
      ('(' viewColumn (',' viewColumn)* ')')? viewClause* AS query                # viewOfQuery
    | CREATE (OR REPLACE)? GLOBAL? temporary VIEW multipartName
      ('(' columns ')')? USING provider=multipartName (OPTIONS optionList)?          # viewOfFiles
    ;

viewColumn: name comment?;
viewClause: comment | schemaBinding | defaultCollation | TBLPROPERTIES optionList;
schemaBinding: WITH SCHEMA (BINDING | COMPENSATION | TYPE? EVOLUTION);

inspection
    : SHOW (DATABASES | SCHEMAS | NAMESPACES) inDatabase? namePattern?            # showDatabases
    | SHOW CATALOGS namePattern?                                                  # showCatalogs
    | SHOW CURRENT database                                                       # showCurrentDatabase
    | SHOW (TABLES | VIEWS) inDatabase? namePattern?                              # showTables
    | SHOW TABLE EXTENDED inDatabase? LIKE string partition?                      # showTableExtended
    | SHOW TBLPROPERTIES multipartName ('(' optionKey ')')?                       # showProperties
    | SHOW COLUMNS (FROM | IN) multipartName inDatabase?                          # showColumns
    | SHOW PARTITIONS multipartName partition?                                    # showPartitions
    | SHOW CREATE TABLE multipartName (AS SERDE)?                                 # showCreateTable
    | SHOW (USER | SYSTEM | ALL)? FUNCTIONS inDatabase? (LIKE? (string | multipartName))? # showFunctions
    // Comes first, since `TABLE t` is a query too.
    | describe TABLE multipartName                                                # describeNamed
    | describe QUERY? query                                                       # describeQuery
    | describe database EXTENDED? multipartName                                   # describeDatabase
    | describe FUNCTION EXTENDED? (multipartName | string | operator=.)           # describeFunction
    | describe TABLE? (EXTENDED | FORMATTED)? multipartName partition? columnName=multipartName? (AS JSON)?
                                                                                  # describeTable
    ;

describe: DESC | DESCRIBE;
inDatabase: (FROM | IN) multipartName;
namePattern: LIKE? string;

insert: insertTarget query;

insertTarget
    : INSERT OVERWRITE LOCAL? DIRECTORY string? (USING provider=multipartName (OPTIONS optionList)? | hiveFormat)? # intoDirectory
    | INSERT (INTO | OVERWRITE) TABLE? multipartName partition? ifNotExists? (BY NAME | nameList)?
      (REPLACE WHERE replaced=expression)?                                        # intoTable
    ;

// An entry point of its own, so that the parser need not read to the end of every WITH to know what follows it.
insertsAfterSource: with (insert | rowChange) | with? FROM from (insertTarget select)+;

temporary: TEMP | TEMPORARY;
ifExists: IF EXISTS;
ifNotExists: IF NOT EXISTS;
comment: COMMENT string;
location: LOCATION string;
defaultCollation: DEFAULT COLLATION name;

optionList: '(' option (',' option)* ')';
option: optionKey ('='? (string | plain=(INTEGER_LITERAL | NUMBER_LITERAL | TRUE | FALSE)))?;
optionKey: multipartName | STRING_LITERAL;

parser grammar Commands;

statement
    : query                                                                       # queryStatement
    | CREATE (OR REPLACE)? (TEMP | TEMPORARY) VIEW multipartName viewDefinition   # createView
    | DROP VIEW (IF EXISTS)? multipartName                                        # dropView
    | SET TIME ZONE (LOCAL | interval | string)                                   # setTimeZone
    | SET ~';'*                                                                   # setSetting
    | RESET ~';'*                                                                 # resetSetting
    | EXPLAIN EXTENDED? statement                                                 # explain
    | (DESC | DESCRIBE) TABLE? multipartName                                      # describeView
    | (DESC | DESCRIBE) QUERY? query                                              # describeQuery
    | SHOW TABLES                                                                 # showTables
    ;

viewDefinition
    : nameList? (COMMENT string)? AS query                                        # viewOfQuery
    | ('(' fields ')')? USING name (OPTIONS '(' option (',' option)* ')')?        # viewOfFiles
    ;

option: (multipartName | key=STRING_LITERAL) '='? (string | plain=(INTEGER_LITERAL | NUMBER_LITERAL | TRUE | FALSE));

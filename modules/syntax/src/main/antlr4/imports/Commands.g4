parser grammar Commands;

statement
    : query                                                                       # queryStatement
    | catalogStatement                                                            # onCatalog
    | SET TIME ZONE (LOCAL | interval | string)                                   # setTimeZone
    | SET ~';'*                                                                   # setSetting
    | RESET ~';'*                                                                 # resetSetting
    | EXPLAIN EXTENDED? statement                                                 # explain
    ;

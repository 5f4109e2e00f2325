parser grammar Commands;

statement
    : query                                                                       # queryStatement
    | proceduralStatement                                                         # procedural
    | upkeep                                                                      # onUpkeep
    | catalogStatement                                                            # onCatalog
    | rowChange                                                                   # onRows
    | SET TIME ZONE (LOCAL | interval | string)                                   # setTimeZone
    | SET ~';'*                                                                   # setSetting
    | RESET ~';'*                                                                 # resetSetting
    | ADD ~';'*                                                                   # addJars
    | CACHE LAZY? TABLE multipartName (OPTIONS '(' string '='? string ')')? (AS? query)? # cache
    | UNCACHE TABLE (IF EXISTS)? multipartName                                    # uncache
    | CLEAR CACHE                                                                 # clearCache
    | EXPLAIN kind=(EXTENDED | FORMATTED | COST | CODEGEN | ANALYZE)? statement   # explain
    ;

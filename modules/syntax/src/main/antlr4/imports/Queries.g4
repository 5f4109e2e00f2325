parser grammar Queries;

query: with? queryBody ordering? windowClause? (LIMIT (ALL | limit=expression))? (OFFSET offset=expression)? ;

with: WITH RECURSIVE? cte (',' cte)*;
cte: name nameList? (MAX RECURSION LEVEL levels=INTEGER_LITERAL)? AS? '(' query ')';

queryBody
    : queryBody operator=INTERSECT quantifier? queryBody                          # setOperation
    | queryBody operator=(UNION | EXCEPT | MINUS) quantifier? queryBody           # setOperation
    | queryBody '|>' pipeOperator                                                 # pipedQuery
    | queryPrimary                                                                # primaryQuery
    ;

queryPrimary
    : scriptTransform                                                             # unsupportedQuery
    | select                                                                      # selectQuery
    | TABLE multipartName                                                         # tableQuery
    | inlineTable                                                                 # valuesQuery
    | '(' query ')'                                                               # nestedQuery
    | FROM from select*                                                           # fromFirstQuery
    ;

quantifier: ALL | DISTINCT;

select
    : SELECT HINT* quantifier? selectItem (',' selectItem)*
      (FROM from)? (WHERE where=expression)? groupBy? (HAVING having=expression)? windowClause?
    ;

selectItem: expression (AS name | bareAlias | AS? nameList)?;

groupBy: GROUP BY groupKey (',' groupKey)* groupingSuffix?;
groupKey: groupingSets | expression;

groupingSuffix: WITH (ROLLUP | CUBE) | groupingSets;

groupingSets
    : (ROLLUP | CUBE) '(' groupingSet (',' groupingSet)* ')'
    | GROUPING SETS '(' groupingElement (',' groupingElement)* ')'
    ;

groupingElement: groupingSets | groupingSet;

groupingSet: '(' expressions? ')' | expression;

// What stands between the marks of a HINT token, which is read on its own.
hint: name ('(' expressions ')')?;

ordering
    : ORDER BY sortKeys                                                           # orderBy
    | SORT BY sortKeys                                                            # sortBy
    | DISTRIBUTE BY expressions (SORT BY sortKeys)?                               # distributeBy
    | CLUSTER BY expressions                                                      # clusterBy
    ;

sortKeys: sortKey (',' sortKey)*;
sortKey: expression (ASC | DESC)? (NULLS (FIRST | LAST))?;

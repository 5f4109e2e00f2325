parser grammar Queries;

query: with? queryBody ordering? windowClause? (LIMIT (ALL | limit=expression))? (OFFSET offset=expression)? pipe?;

with: WITH recursive? cte (',' cte)* changeAfterWith?;
cte: name nameList? AS? '(' query ')';

queryBody
    : queryBody operator=INTERSECT quantifier? queryBody                          # setOperation
    | queryBody operator=(UNION | EXCEPT | MINUS) quantifier? queryBody           # setOperation
    | scriptTransform                                                             # unsupportedQuery
    | select                                                                      # selectQuery
    | TABLE multipartName                                                         # tableQuery
    | inlineTable                                                                 # valuesQuery
    | '(' query ')'                                                               # nestedQuery
    | fromFirst                                                                   # unsupportedQuery
    ;

quantifier: ALL | DISTINCT;

select
    : SELECT hint? quantifier? selectItem (',' selectItem)*
      (FROM from)? (WHERE where=expression)? groupBy? (HAVING having=expression)? windowClause?
    ;

selectItem: expression (AS name | bareAlias | AS? nameList)?;

groupBy: GROUP BY groupKey (',' groupKey)* groupingSuffix?;
groupKey: groupingSets | expression;

ordering
    : ORDER BY sortKeys                                                           # orderBy
    | SORT BY sortKeys                                                            # sortBy
    | DISTRIBUTE BY expressions (SORT BY sortKeys)?                               # distributeBy
    | CLUSTER BY expressions                                                      # clusterBy
    ;

sortKeys: sortKey (',' sortKey)*;
sortKey: expression (ASC | DESC)? (NULLS (FIRST | LAST))?;

// What follows |>.
parser grammar Pipes;

pipeOperator
    : select                                                                      # pipeSelect
    | EXTEND selectItem (',' selectItem)*                                         # pipeExtend
    | SET pipeAssignment (',' pipeAssignment)*                                    # pipeSet
    | DROP multipartName (',' multipartName)*                                     # pipeDrop
    | AS name                                                                     # pipeAlias
    | WHERE expression windowClause?                                              # pipeWhere
    | (pivot unpivot? | unpivot pivot?)                                           # pipeReshape
    | sample                                                                      # pipeSample
    | join                                                                        # pipeJoin
    | operator=(UNION | INTERSECT | EXCEPT | MINUS) quantifier? queryPrimary      # pipeSetOperation
    | AGGREGATE (selectItem (',' selectItem)*)? pipeGroupBy?                      # pipeAggregate
    | ordering (LIMIT (ALL | limit=expression))? (OFFSET offset=expression)?      # pipeOrder
    | (LIMIT (ALL | limit=expression) (OFFSET offset=expression)? | OFFSET offset=expression) # pipeLimit
    ;

pipeAssignment: multipartName '=' expression;

pipeGroupBy: GROUP BY (groupingSets | selectItem (',' selectItem)* groupingSuffix?);
